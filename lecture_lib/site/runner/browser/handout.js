// The handout with the reader's answers in it. It is filled in here, so that no connection is needed.
import { ask } from "./python.js";
import * as store from "./store.js";

/** A typed answer's cell, as `answers.to_cell` makes it; undefined if only Python can read the answer. */
function cellOf(assignment, question, typed) {
  const value = typed.trim();
  if (question.form === "code") return typed;
  if (question.form === "letter" && /^[a-z]$/i.test(value)) return `${question.id} = "${value}"`;
  if (question.form === "number" && /^([-+*/,. \d]|\de[-+]?\d)+$/.test(value)) return `${question.id} = ${value}`;
  return store.currentResult(assignment, question)?.cell;
}

function asTyped({ id, form }, typed) {
  if (new RegExp(`^${id} *=`, "m").test(typed.trim())) return typed.trim();
  return `${id} = ${form === "letter" ? JSON.stringify(typed.replace(/["'“”‘’\s]/g, "")) : typed.trim().replaceAll("^", "**")}`;
}

/** The notebook's `text`, and the answers that are `unread`: as they were typed, because Python could not be loaded. */
export async function filled(assignment, student, onProgress) {
  if (student.length > 100 || /["'“”‘’\\\p{C}]/u.test(student)) {
    throw new Error("A student id has at most 100 characters, and no quotes or backslashes.");
  }
  const typed = (id) => store.text(store.answerKey(assignment, id)) ?? "";
  const answered = assignment.questions.filter(({ id }) => typed(id).trim());
  const sources = Object.fromEntries(answered.map((question) => [question.id, cellOf(assignment, question, typed(question.id))]));
  let unread = answered.filter(({ id }) => sources[id] === undefined);
  if (unread.length) {
    const answers = Object.fromEntries(unread.map(({ id }) => [id, typed(id)]));
    const read = await ask({ action: "read", assignment: assignment.name, answers }, { onProgress }).catch(() => null);
    for (const question of unread) sources[question.id] = read?.[question.id] ?? asTyped(question, typed(question.id));
    if (read) unread = [];
  }
  const cells = assignment.handout.cells.flatMap((cell) => {
    const { role, question } = cell.metadata.lecture;
    const holding = (source) => ({ ...cell, source: source.split(/(?<=\n)/) });
    if (role === "id") return holding(cell.source.replace('""', () => `"${student}"`));
    if (role === "answer") return holding(sources[question] ?? cell.source);
    if (role === "written" && typed(question)) return holding(`${cell.source.split("\n")[0]}\n\n${typed(question)}`);
    const mine = role === "given" && store.text(store.givenKey(assignment, cell.id));
    if (!mine) return holding(cell.source);
    // As text, so that an experiment cannot change a mark.
    const source = `Your version of the cell above:\n\n${mine.replace(/^/gm, "    ")}`;
    return [holding(cell.source), { id: `${cell.id}-mine`, cell_type: "markdown", metadata: {}, source }];
  });
  const text = `${JSON.stringify({ ...assignment.handout, cells }, null, 1)}\n`;
  return { text: window.withSiteAddress?.(text) ?? text, unread: unread.map(({ id }) => id) };
}
