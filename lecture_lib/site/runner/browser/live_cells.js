// A chapter's live cells. The editor and Python are fetched only when the reader turns to one.
import { Box } from "./box.js";
import { begin } from "./python.js";
import { button, buttonRow, element, settings } from "./this_page.js";
import * as store from "./store.js";

const FOLDER = `cell/${settings.page}/`;
const cells = settings.cells.map((cell) => ({ ...cell, key: FOLDER + cell.id }));
const edit = (cell) => store.text(cell.key);
const edited = () => cells.filter((cell) => cell.box && edit(cell) !== null);
const words = (code) => code.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];

/** The edits that may bear on a cell's output. This must be known without Python. */
function causes(cell) {
  const mentions = (other) => edit(other).split("\n")
    .filter((line) => !other.source.split("\n").includes(line) && !/^\s*(print\(|#)/.test(line))
    .some((line) => words(line).some((word) => cell.names.includes(word)));
  const earlier = edited().filter((other) => cells.indexOf(other) <= cells.indexOf(cell));
  const bears = (other) => other === cell || cell.needs.includes(cells.indexOf(other)) || mentions(other);
  // What an edited cell uses is not known, so every edit above it counts too.
  const found = earlier.slice(0, earlier.findLastIndex(bears) + 1);
  return JSON.stringify(found.map((other) => [other.id, edit(other)]));
}

/** Say so above an output that was made from other code than the page now holds. */
function watchOutput(cell) {
  const built = document.querySelector(`#cell-${cell.id} > .cell_output`);
  const notes = [built, cell.box?.output].map((output) => {
    const note = element("p", { className: "runner-stale", hidden: true });
    if (output === built) built?.prepend(note);
    else output?.before(note);
    return note;
  });
  cell.refresh = () => {
    const now = causes(cell);
    const press = cell.box?.node.closest("details.hide") ? "Show the code and press" : "Press";
    const advice = cell.box ? `${press} Run to update it.` : "Only the notebook can update it.";
    const cause = edit(cell) === null ? "the code above has changed" : "this code has changed";
    const show = (note, isStale) =>
      Object.assign(note, { hidden: !isStale, textContent: isStale ? `This output may be out of date: ${cause}. ${advice}` : "" });
    show(notes[0], now !== "[]");
    show(notes[1], cell.box && !cell.box.output.hidden && now !== cell.ranWith);
  };
  store.watch(cell.refresh);
}

function addBox(cell, node) {
  const box = (cell.box = new Box(node));
  const textarea = node.querySelector("textarea");
  const listing = node.previousElementSibling;
  const pre = listing.querySelector("pre");
  const frame = node.closest(".cell");
  const open = () => node.classList.add("open");
  const restoreChapter = button("Restore the chapter", () => restoreAll(box));

  function run() {
    const upTo = cells.slice(0, cells.indexOf(cell) + 1);
    const answers = Object.fromEntries(edited().filter((one) => upTo.includes(one)).map((one) => [one.id, edit(one)]));
    const book = upTo.map(({ id, source }) => [id, source]);
    cell.ranWith = causes(cell);
    open();
    box.upgrade();
    const done = (reply) => (frame?.classList.add("ran"), box.ran(reply));
    box.perform({ action: "cell", cell: cell.id, book, answers }, done).then(cell.refresh);
    cell.refresh();
  }

  textarea.defaultValue = cell.source;
  pre.inert = true; // The text area has the same text.
  node.prepend(element("div", { className: "runner-listing" }, listing, textarea));
  node.querySelector(".runner-buttons").append(restoreChapter);
  textarea.addEventListener("scroll", () => (pre.scrollLeft = textarea.scrollLeft));
  for (const kind of ["click", "input"]) textarea.addEventListener(kind, () => (open(), box.upgrade(), begin()));
  for (const kind of ["pointerenter", "focus"]) box.button("run").addEventListener(kind, begin);
  box.edit(cell.key, run);
  box.on("run", run);
  const reset = box.reset;
  // With the book's code, the book's output is back.
  const showBuilt = () => {
    box.running?.abort();
    frame?.classList.remove("ran");
    box.output.hidden = true;
    cell.refresh();
  };
  box.on("reset", showBuilt);
  cell.restore = () => (reset(), showBuilt());
  store.watch(() => {
    if (edit(cell) !== null) open();
    restoreChapter.hidden = !edited().some((other) => other !== cell) || !node.matches(".open");
  });
}

let restored = [];
const count = element("span");
const restore = button("Restore the chapter", () => (restoreAll(), undo.focus()));
const undo = button("Undo", () => (restored.splice(0).forEach((cell) => cell.box.undo()), restore.focus()));
const bar = element("div", { className: "runner-notice" }, count, buttonRow(restore, undo));

function restoreAll(box) {
  restored = edited();
  for (const cell of cells) cell.restore?.();
  box?.say("The chapter's code is back. There is an Undo at the top of the page.");
  box?.button("run").focus();
}

/** An edit of a cell that the book has since changed. It is offered at the cell that is most like it. */
function offer(key, text) {
  const mine = new Set(words(text));
  const likeness = (cell, own = new Set(words(cell.source))) =>
    [...own].filter((word) => mine.has(word)).length / new Set([...own, ...mine]).size;
  const [near] = cells.filter((cell) => cell.box).sort((a, b) => likeness(b) - likeness(a));
  const putAway = () => store.setAside(key, text) && store.write(key, null);
  const use = () => (near.box.reset(), store.write(near.key, text), putAway());
  const isNear = near && likeness(near) > 0.3;
  const buttons = [...(isNear ? [button("Use it in this cell", use)] : []), button("Keep it on the progress page", putAway)];
  const notice = element("div", { className: "runner-notice tex2jax_ignore mathjax_ignore", id: `earlier-${key.slice(FOLDER.length)}` },
    "You edited a cell that the book has since changed. Your code is not in use:",
    element("div", { className: "runner-output", tabIndex: 0 }, text),
    buttonRow(...buttons));
  const pointer = element("p", { className: "runner-notice" }, "The book has changed a cell that you edited. ",
    element("a", { href: `#${notice.id}` }, "See your code"));
  bar.after(isNear ? pointer : notice);
  if (isNear) (near.box.node.closest(".cell") ?? near.box.node).before(notice);
  store.watch(() => (notice.hidden = pointer.hidden = store.text(key) === null));
}

for (const cell of cells) {
  const node = document.querySelector(`.runner[data-cell="${cell.id}"]`);
  if (node) addBox(cell, node);
}
cells.forEach(watchOutput);
document.getElementById("runner-storage").after(bar);
store.watch(() => {
  const { length } = edited();
  count.textContent = length ? `You have edited ${length} cell${length === 1 ? "" : "s"} of this chapter.` : "The chapter's code is back.";
  restore.hidden = !length;
  undo.hidden = length > 0 || !restored.length;
  bar.hidden = restore.hidden && undo.hidden;
});
for (const { key, record } of cells.length ? store.everything() : []) {
  if (record && key.startsWith(FOLDER) && !cells.some((cell) => cell.box && cell.key === key)) offer(key, record.text);
}
