// The Review page: what the reader missed, when it is due. Python keeps the schedule.
import * as attempts from "./problem_records.js";
import "./practice_exam.js";
import { makeDesk } from "./desk.js";
import { Problem, python, typeset } from "./problem.js";
import { address, element, settings } from "./this_page.js";

const known = new Map(settings.problems.map((about) => [about.id, about]));
const { desk, note, say, button } = makeDesk();
const fail = (error) => say(error.message);
document.querySelector(".course-review").append(note, desk);

/** Ask what is due. After a round, the reader decides whether to have another. */
async function plan(afterRound = false) {
  const problems = settings.problems
    .map(({ id, chapter }) => ({ id, chapter, attempts: attempts.history(id) }))
    .filter((problem) => problem.attempts.some(([, passed]) => !passed));
  if (!problems.length) return say("Nothing to review yet. What you miss in a chapter, or in a practice exam, comes back here.");
  const { due, later } = await python({ action: "review", problems, now: Date.now() }, say);
  if (due.length && !afterRound) return ask(due, 0);
  say(due.length ? `Still to get right: ${due.length}.` : "Nothing is due now.");
  desk.replaceChildren(due.length ? button("Review them now", () => ask(due, 0)) : "", ...coming(later));
}

async function ask(ids, k) {
  const problem = new Problem(known.get(ids[k]));
  await problem.another();
  const next = async () => {
    await (k + 1 < ids.length ? ask(ids, k + 1) : plan(true));
    note.focus();
  };
  say(`Problem ${k + 1} of ${ids.length} that ${ids.length > 1 ? "are" : "is"} due.`);
  desk.replaceChildren(problem.node, button("Next", next));
  typeset(desk);
}

function coming(later) {
  const rows = later.map(([id, time]) => {
    const { title, section } = known.get(id);
    const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
    const link = element("a", { href: address(settings.sections[section].link) }, section);
    return element("li", {}, element("time", { dateTime: new Date(time).toISOString() }, when), `: ${title} (`, link, ")");
  });
  return rows.length ? [element("p", {}, "Coming back later:"), element("ul", {}, ...rows)] : [];
}

plan().catch(fail);
// What a practice exam has just found is due too.
addEventListener("examfinished", () => desk.querySelector(".problem") || plan(true).catch(fail));
