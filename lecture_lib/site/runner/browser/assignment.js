// An assignment's page: a box for each question, and one for each given cell that prints.
import { remind } from "./backup.js";
import { Box } from "./box.js";
import { addTools } from "./toolbar.js";
import { Ended } from "./python.js";
import { address, element, settings } from "./this_page.js";
import * as store from "./store.js";

const { assignment } = settings;

/** Every answer as it is now; null where the reader has typed nothing. */
const snapshot = () =>
  Object.fromEntries(store.answerIds(assignment).map((id) => [id, store.text(store.answerKey(assignment, id))]));

function request(action, more, texts = snapshot()) {
  const answers = Object.fromEntries(Object.entries(texts).filter(([, text]) => text !== null));
  return { action, assignment: assignment.name, answers, ...more };
}

/** A message with its `code` set apart and its sections linked. */
function formatted({ text, links }) {
  let parts = text.split(/`([^`\n]+)`/).map((part, k) => (k % 2 ? element("code", {}, part) : part));
  // A private assignment's page stands alone, and may not know where the book is.
  const book = settings.book ?? address("./");
  for (const [name, path] of Object.entries((book && links) || {})) {
    const link = () => element("a", { href: book + path }, name);
    const linked = (part) => part.split(name).flatMap((piece, k) => (k ? [link(), piece] : [piece]));
    parts = parts.flatMap((part) => (typeof part === "string" ? linked(part) : [part]));
  }
  return parts;
}

/** Returns the function that checks it. */
function addQuestion(question) {
  const { id, revision } = question;
  const node = document.getElementById(`answer-${id}`);
  const box = new Box(node);
  const key = store.resultKey(assignment, id);
  let shown;

  function showResult() {
    const result = store.currentResult(assignment, question);
    const state = result ? JSON.stringify(result) : store.read(key) ? "changed" : "none";
    if (box.running || state === shown) return;
    shown = state;
    if (!result) return box.say(state === "none" ? [] : "This answer, or one that it uses, has changed. Check it again.");
    if (result.later) return box.say([element("strong", {}, "Saved\n"), ...formatted(result)]);
    const headline = `${result.passed ? "✓" : "✗"} ${result.points} of ${question.points} point${question.points === 1 ? "" : "s"}\n`;
    box.say([element("strong", {}, headline), ...formatted(result)], result.passed === true);
  }

  /** Stop, or a failure to load, says nothing about the answer, so its result stays. */
  function interrupted(error) {
    shown = null;
    showResult();
    if (store.currentResult(assignment, question)) box.status.append(`\n${error.message}`);
    else box.say(error.message);
  }

  function check() {
    const texts = snapshot();
    const save = ({ message, used, ...result }) => {
      shown = null;
      store.write(key, message, { ...result, revision, used: Object.fromEntries(used.map((id) => [id, texts[id]])) });
    };
    const failed = (error) => {
      if (error instanceof Ended) return save({ message: error.message, used: [id], passed: false, points: 0 });
      interrupted(error);
    };
    return box.perform(request("check", { cell: id }, texts), save, failed);
  }

  function run() {
    box.perform(request("run", { cell: id }), (reply) => {
      shown = null;
      showResult();
      if (!store.currentResult(assignment, question)) box.ran(reply);
    }, interrupted);
  }

  node.previousElementSibling.remove(); // The starter code, for readers without scripts.
  box.edit(store.answerKey(assignment, id), check);
  box.on("check", check);
  box.on("run", run);
  store.watch(showResult);
  if (node.querySelector(".runner-code")) box.upgrade();
  return check;
}

/** An edit of a given cell is an experiment. It reaches the given cells below it, and no check. */
function addGiven(node) {
  const box = new Box(node);
  const { cell } = node.dataset;
  const edits = () => Object.keys(assignment.given).map((id) => [id, store.text(store.givenKey(assignment, id))]);
  const run = () => box.perform(request("run", { cell }, { ...snapshot(), ...Object.fromEntries(edits()) }), (reply) => box.ran(reply));
  node.previousElementSibling.remove();
  box.edit(store.givenKey(assignment, cell), run);
  box.on("run", run);
  box.upgrade();
}

const checks = Object.fromEntries(assignment.questions.map((question) => [question.id, addQuestion(question)]));
for (const id of assignment.written) new Box(document.getElementById(`answer-${id}`)).edit(store.answerKey(assignment, id));
document.querySelectorAll(".runner[data-cell]").forEach(addGiven);
addTools(assignment, request, checks);
remind();
