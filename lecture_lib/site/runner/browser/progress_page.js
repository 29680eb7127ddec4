// The progress page: where the reader stopped, what is done, what is next, and the backup. It starts no Python.
import { tally } from "./problem_records.js";
import { backUp } from "./backup.js";
import { restore } from "./restoring.js";
import { button, buttonRow, element, settings } from "./this_page.js";
import * as store from "./store.js";

const { assignments, chapters = [], review } = settings;
const link = (href, text) => element("a", { href }, text);
const section = (id, title, ...parts) => element("section", { id }, element("h2", {}, title), ...parts);
const place = (chapter) => store.read(`place/${chapter.page}`);

function row(mark, name, meaning, data) {
  const made = element("li", {}, element("span", { ariaHidden: true }, mark), name, element("span", {}, meaning));
  Object.assign(made.dataset, data);
  return made;
}

function onward() {
  const visited = chapters.filter((chapter) => place(chapter)?.time);
  const [last] = visited.sort((a, b) => place(b).time - place(a).time);
  // An assignment follows the last chapter that it draws on.
  const path = chapters.flatMap((chapter) => [chapter, ...assignments.filter(({ after }) => after === chapter.page)]);
  const isOpen = (step) => (step.page ? !place(step)?.finished : step.questions.some((q) => !store.currentResult(step, q)?.passed));
  const next = path.slice(path.indexOf(last) + 1).find(isOpen) ?? path.find(isOpen);
  const { missed } = tally(chapters.flatMap((chapter) => chapter.problems));
  const lines = [
    last && ["You stopped at ", link(`${last.link}#${place(last).anchor}`, place(last).text), `, in “${last.title}”.`],
    next ? [last ? "Next: " : "Start with ", next.page ? "" : "the assignment ", link(next.link, next.title), "."]
      : ["You have read every chapter and passed every assignment."],
    review && [link(review, "Review"), missed ? ` the ${missed === 1 ? "problem" : `${missed} problems`} that you missed.` : " brings back what you miss."],
  ];
  return section("onward", "Where you are", ...lines.filter(Boolean).map((line) => element("p", {}, ...line)));
}

function chapterRow(chapter) {
  const solved = (ids, what) => tally(ids).tried + tally(ids).passed > 0 && `${tally(ids).passed} of ${ids.length} ${what}`;
  const made = chapter.predictions.filter((id) => store.read(`prediction/${chapter.page}/${id}`)).length;
  const done = [
    solved(chapter.problems.filter((id) => !chapter.quiz.includes(id)), "problems"),
    solved(chapter.quiz, "quiz questions"),
    made && `${made} of ${chapter.predictions.length} predictions`,
  ].filter(Boolean);
  const [mark, state] = place(chapter)?.finished ? ["✓", "read"] : place(chapter) || done.length ? ["…", "started"] : ["○", "not started"];
  const name = element("div", {}, link(chapter.link, chapter.title), element("small", {}, done.join(", ")));
  return row(mark, name, state, { chapter: chapter.page, state });
}

function state(assignment, question) {
  const result = store.currentResult(assignment, question);
  if (result?.passed) return ["✓", "passed"];
  if (result?.later) return ["…", "marked later"];
  if (result) return ["✗", result.points ? `${result.points} of ${question.points} points` : "not passed yet"];
  return store.text(store.answerKey(assignment, question.id)) ? ["…", "not checked"] : ["○", "not started"];
}

function card(assignment) {
  const { points, max, words } = store.score(assignment);
  const rows = assignment.questions.map((question) => {
    const [mark, meaning] = state(assignment, question);
    return row(mark, link(`${assignment.link}#answer-${question.id}`, question.title), meaning, { question: question.id, state: meaning });
  });
  const started = rows.some(({ dataset }) => dataset.state !== "not started");
  return element("section", {},
    element("h3", {}, link(assignment.link, assignment.title)),
    element("progress", { max, value: points, ariaLabel: `Points in ${assignment.title}` }),
    element("details", { open: started }, element("summary", {}, words), element("ol", {}, ...rows)));
}

/** What a key stands for, in the reader's words. */
function label(key) {
  const [kind, name, id] = key.split("/");
  const assignment = assignments.find((one) => one.name === name);
  const title = assignment?.title ?? name;
  if (kind === "answer") return `Your answer to “${assignment?.questions.find((q) => q.id === id)?.title ?? id}”, in ${title}`;
  if (kind === "given") return `Your version of a cell in ${title}`;
  if (kind === "cell") return `Your version of a cell in “${chapters.find(({ page }) => key.startsWith(`cell/${page}/`))?.title ?? id}”`;
  return key === "student" ? "Your student id" : `A record that this site cannot read (${key})`;
}

/** Edited cells, and whatever no box shows: replaced, damaged, newer, or for a question that has gone. */
function otherWork() {
  const known = assignments.flatMap((a) => store.answerIds(a).map((id) => store.answerKey(a, id)));
  const shownElsewhere = (key) => known.includes(key) || /^(result|problem|prediction|place|uncopied)\/|^(student|practice-exam)$/.test(key);
  const items = store.everything().filter(({ key, record }) => !record || !shownElsewhere(key));
  if (items.length === 0) return [];
  return [section("other-saved-work", "Other saved work",
    element("p", {}, "Your edits to cells, text that was reset or replaced, answers to questions " +
      "that no longer exist, and whatever this version of the site cannot read. Copy what you need."),
    ...items.map(({ key, record, stored }) => {
      const time = key.startsWith("kept/") ? ` (set aside ${new Date(parseInt(key.slice(5))).toLocaleString()})` : "";
      return element("details", {},
        element("summary", {}, label(String(record?.from ?? key)) + time),
        element("div", { className: "runner-output", tabIndex: 0 }, record?.text ?? stored));
    }))];
}

const status = element("div", { className: "runner-status", role: "status" });
const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
chooser.onchange = async () => {
  const [file] = chooser.files;
  if (!file) return;
  const restored = ({ count, replaced }) => [
    store.isSaving() ? `Restored ${count} saved item${count === 1 ? "" : "s"}.` : store.UNSAVED,
    ...(replaced.length ? ["These were different here. What you had is kept under “Other saved work”:", ...replaced.map(label)] : []),
  ].join("\n");
  status.textContent = await restore(file).then(restored, (error) => `${file.name} cannot be restored: ${error.message}.`);
  chooser.value = "";
};
const buttons = buttonRow(
  button("Back up my work", () => (status.textContent = `Downloaded ${backUp()}.`)),
  button("Restore a backup", () => chooser.click()), chooser);
const board = element("div");
document.querySelector(".course-progress").append(
  element("div", { className: "runner-progress tex2jax_ignore mathjax_ignore" }, buttons, status, board));

store.watch(() => board.replaceChildren(
  ...(chapters.length ? [onward(), section("chapters", "Chapters", element("ol", {}, ...chapters.map(chapterRow)))] : []),
  section("assignments", "Assignments", ...assignments.map(card)),
  ...otherWork()));
