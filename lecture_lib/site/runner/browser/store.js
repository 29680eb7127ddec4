// Saved work. docs/in-page-exercises.md gives the format; later releases must go on reading it.
// Each record has its own key, so a tab writes only what the reader changed in that tab.
import { root } from "./this_page.js";

const VERSION = 1;
// Courses on one host, as on GitHub Pages, share its storage and differ only in their path.
const PREFIX = `lecture:${root.pathname} `;
const unsaved = new Map();
const listeners = [];
let asked = false;
let quiet = false;

function notify(text) {
  Object.assign(document.getElementById("runner-storage"), { hidden: false, textContent: text });
}

export const UNSAVED =
  "This browser is not saving your work: its storage is turned off or full. " +
  "Before you leave the page, back up your work or download your notebook.";

function stored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function put(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    notify(UNSAVED);
    return false;
  }
}

export function parse(text) {
  try {
    const record = JSON.parse(text);
    return record.version === VERSION && typeof record.text === "string" ? record : null;
  } catch {
    return null;
  }
}

const unreadable = (key) => stored(key) !== null && !parse(stored(key));

export const isSaving = () => unsaved.size === 0;
export const read = (key) => parse(current(key));
export const text = (key) => read(key)?.text ?? null;

/** Keep a copy of `content` where the progress page lists it. */
export function setAside(key, content) {
  const record = { version: VERSION, text: content, from: key };
  return put(`kept/${Date.now()}-${Math.random().toString(36).slice(2)}`, JSON.stringify(record));
}

/** Save `content`, or remove the record if it is null. */
export function write(key, content, more = {}) {
  const record = content === null ? null : JSON.stringify({ version: VERSION, text: content, ...more });
  // What this release cannot read is replaced only once its copy is safe.
  const saved = (!unreadable(key) || setAside(key, stored(key))) && put(key, record);
  if (saved) unsaved.delete(key);
  else unsaved.set(key, record);
  if (content !== null && !key.startsWith("result/")) protect(key);
  announce();
}

/** Make several changes, and tell the page once. */
export function together(change) {
  quiet = true;
  try {
    change();
  } finally {
    quiet = false;
    announce();
  }
}

/** Store text that this release cannot read, beside whatever has its key. */
export function keepUnread(key, content) {
  if (stored(key) === null) put(key, content);
  else if (stored(key) !== content) setAside(key, content);
}

export const isTyped = (key) => /^(answer|cell|given)\/|^student$/.test(key);
export const UNCOPIED = "uncopied/";
const marks = (part) => keys().filter((key) => key.startsWith(UNCOPIED + part));

/** Ask the browser to keep the work, and note since when this part of it has been in no file. */
function protect(key) {
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
  const part = key.match(/^answer\/[^/]*\//)?.[0] ?? (key === "student" ? null : "other");
  if (part && !read(UNCOPIED + part)) note(UNCOPIED + part, "", { time: Date.now() });
}

/** Of the work whose keys start with `part`: when the oldest that is in no file was done, or Infinity. */
export const uncopiedSince = (part) => Math.min(...marks(part).map((key) => read(key)?.time ?? 0));

export function copied(part) {
  for (const key of marks(part)) put(key, null);
  announce();
}

/** Save what is not the reader's work, such as a place in a chapter. Nobody hears if that fails. */
export function note(key, content, more = {}) {
  try {
    if (!unreadable(key)) localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, text: content, ...more }));
  } catch {
    // The page has already said that there is no storage.
  }
}

function keys() {
  let saved = [];
  try {
    saved = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // The page has already said that there is no storage.
  }
  return [...new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])].sort();
}

const current = (key) => (unsaved.has(key) ? unsaved.get(key) : stored(key));

/** Every key of this course, with its record if that can be read, and its stored text. */
export const everything = () =>
  keys().filter((key) => current(key) !== null).map((key) => ({ key, record: read(key), stored: current(key) }));

export function warnIfUnreadable(keys) {
  if (keys.some(unreadable)) {
    notify("Some saved work is damaged, or comes from a newer version of this site. " +
      "It has been kept: see “Other saved work” on the progress page.");
  }
}

/** Call `listener` now, and whenever this tab or another has changed something. */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

const announce = () => quiet || listeners.forEach((listener) => listener());
addEventListener("storage", announce);
addEventListener("pageshow", announce);
addEventListener("beforeunload", (event) => isSaving() || event.preventDefault());
if (put("probe", "")) put("probe", null);

export const answerIds = (assignment) => [...assignment.questions.map(({ id }) => id), ...assignment.written];
export const answerKey = (assignment, id) => `answer/${assignment.name}/${id}`;
export const givenKey = (assignment, id) => `given/${assignment.name}/${assignment.given[id]}`;
export const resultKey = (assignment, id) => `result/${assignment.name}/${id}`;

/** Whether every answer that took part in the result under `key` is as it was then. */
export function stillHolds(key, { used }) {
  const same = ([id, checked]) => text(answerKey({ name: key.split("/")[1] }, id)) === checked;
  return Boolean(used) && Object.entries(used).every(same);
}

/** The last result, unless the question, the answer or an answer that it uses has changed since. */
export function currentResult(assignment, question) {
  const key = resultKey(assignment, question.id);
  const result = read(key);
  return result?.revision === question.revision && stillHolds(key, result) ? result : null;
}

/** Such as "2 of 10 questions passed, 3 of 24 points". */
export function score(assignment) {
  const results = assignment.questions.map((question) => currentResult(assignment, question));
  const sum = (items) => +items.reduce((total, item) => total + (+item?.points || 0), 0).toFixed(2);
  const [points, max] = [sum(results), sum(assignment.questions)];
  const passed = results.filter((result) => result?.passed).length;
  const later = results.filter((result) => result?.later).length;
  const more = later ? ` ${later} more will be marked after you hand in.` : "";
  return { points, max, words: `${passed} of ${results.length} questions passed, ${points} of ${max} points.${more}` };
}
