// The progress page. It reads saved results, and starts no Python.
import { element, settings } from "./settings.js";
import * as store from "./store.js";

const board = element("div", { className: "runner-progress tex2jax_ignore mathjax_ignore" });
document.querySelector(".course-progress").append(board);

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
    const link = element("a", { href: `${assignment.link}#answer-${question.id}` }, question.title);
    const row = element("li", {}, element("span", { ariaHidden: true }, mark), link, element("span", {}, meaning));
    Object.assign(row.dataset, { question: question.id, state: meaning });
    return row;
  });
  const started = rows.some((row) => row.dataset.state !== "not started");
  return element("section", {},
    element("h2", {}, element("a", { href: assignment.link }, assignment.title)),
    element("progress", { max, value: points, ariaLabel: `Points in ${assignment.title}` }),
    element("details", { open: started }, element("summary", {}, words), element("ol", {}, ...rows)));
}

/** Whatever no box shows: replaced, damaged, newer, or for a question that has gone. */
function otherWork() {
  const known = settings.assignments.flatMap((a) => store.answerIds(a).map((id) => store.answerKey(a, id)));
  const shownElsewhere = (key) => known.includes(key) || key === "student" || /^(result\/|problem\/|practice-exam$)/.test(key);
  const items = store.everything().filter(({ key, record }) => !record || !shownElsewhere(key));
  if (items.length === 0) return [];
  return [element("section", { id: "other-saved-work" },
    element("h2", {}, "Other saved work"),
    element("p", {}, "Your edits to the chapters' cells, answers that were replaced, answers to questions " +
      "that no longer exist, and whatever this version of the site cannot read. Copy what you need."),
    ...items.map(({ key, record, stored }) => {
      const time = key.startsWith("kept/") ? ` (set aside ${new Date(parseInt(key.slice(5))).toLocaleString()})` : "";
      return element("details", {},
        element("summary", {}, `${record?.from ?? key}${time}`),
        element("pre", { className: "runner-output", tabIndex: 0 }, record?.text ?? stored));
    }))];
}

store.watch(() => board.replaceChildren(...settings.assignments.map(card), ...otherWork()));
