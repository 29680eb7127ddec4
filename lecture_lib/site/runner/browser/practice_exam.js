// A practice exam: no verdicts until the end, and then what to reread. It outlasts a reload.
import { makeDesk } from "./desk.js";
import { Problem, python, typeset } from "./problem.js";
import { address, element, settings } from "./this_page.js";
import * as store from "./store.js";

const KEY = "practice-exam";
const LENGTHS = [15, 30, 45, 60, 90];
const { desk, note, say, button } = makeDesk();
document.querySelector(".course-exam").append(desk, note);

async function offer() {
  const boxes = settings.chapters.map(([number, title]) =>
    element("label", {}, element("input", { type: "checkbox", value: number }), title));
  const length = element("select", {}, ...LENGTHS.map((value) =>
    element("option", { value, selected: value === 30 }, `${value} minutes`)));
  const start = async () => {
    const chapters = [...desk.querySelectorAll(":checked[type=checkbox]")].map((box) => +box.value);
    if (!chapters.length) return say("Choose at least one chapter.");
    const pool = settings.problems.filter(({ chapter }) => chapters.includes(chapter));
    const { ids } = await python({ action: "exam", problems: pool, minutes: +length.value, seed: Date.now() }, say);
    const problems = ids.map((id) => new Problem(pool.find((about) => about.id === id)));
    await Promise.all(problems.map((problem) => problem.another()));
    sit(problems).focus();
  };
  say("");
  desk.replaceChildren(
    element("fieldset", { className: "exam-chapters" }, element("legend", {}, "Chapters"), ...boxes),
    element("p", {}, element("label", {}, "Length ", length), " ", button("Start the exam", start)));
}

function sit(problems) {
  const save = () => store.write(KEY, "", { problems: problems.map((problem) => problem.state) });
  problems.forEach((problem, k) => {
    Object.assign(problem, { held: true, onChange: save });
    problem.node.classList.add("held");
    problem.find(".problem-title b").textContent = `${k + 1}.`;
  });
  const minutes = problems.reduce((sum, { about }) => sum + about.minutes, 0);
  const opening = element("p", { tabIndex: -1 }, `${problems.length} problems, for about ${minutes} minutes.`);
  const discard = async () => {
    if (!confirm("Discard this exam and your answers to it?")) return;
    store.write(KEY, null);
    await offer();
  };
  const ending = element("div", {}, button("Finish the exam", () => finish(problems, ending)), " ", button("Discard", discard));
  desk.replaceChildren(opening, ...problems.map(({ node }) => node), ending);
  typeset(desk);
  say("");
  save();
  return opening;
}

async function finish(problems, ending) {
  const all = await Promise.all(problems.map((problem) => problem.judge(say)));
  if (all.includes(null)) return say("An answer has just changed. Press Finish again.");
  // A blank is a miss, but what cannot be read must cost nothing, so it is sent back.
  const unread = problems.filter((problem, k) => all[k].some((verdict, j) => verdict.passed === null && problem.typed[j].trim()));
  if (unread.length) {
    for (const problem of unread) problem.report(all[problems.indexOf(problem)]);
    return say(`Correct or clear what could not be read, in problem ${unread.map((problem) => problems.indexOf(problem) + 1).join(", ")}.`);
  }
  const reread = new Map();
  let right = 0;
  problems.forEach((problem, k) => {
    const blank = { passed: false, message: "Not answered.", section: problem.about.section };
    const verdicts = all[k].map((verdict) => (verdict.passed === null ? blank : verdict));
    Object.assign(problem, { held: false, onChange: () => {} });
    problem.node.classList.remove("held");
    right += problem.conclude(verdicts);
    // A mistake may cite a chapter that this course leaves out.
    const inBook = ({ section }) => (section in settings.sections ? section : problem.about.section);
    for (const section of new Set(verdicts.filter(({ passed }) => !passed).map(inBook))) {
      reread.set(section, [...(reread.get(section) ?? []), k + 1]);
    }
  });
  store.write(KEY, null);
  say("");
  const score = element("h3", { tabIndex: -1 }, `${right} of ${problems.length} right`);
  ending.className = "exam-result";
  ending.replaceChildren(score, ...advice(reread), button("Another exam", offer));
  score.focus();
  dispatchEvent(new Event("examfinished"));
}

function advice(reread) {
  if (!reread.size) return [element("p", {}, "There is nothing to reread.")];
  const rows = [...reread].sort((a, b) => b[1].length - a[1].length).map(([section, numbers]) => {
    const { title, link } = settings.sections[section];
    const missed = ` (problem${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")})`;
    return element("li", {}, element("a", { href: address(link) }, `${section} ${title}`), missed);
  });
  const opening = "Each problem above now has its verdict and solution. What you missed will come back for review. Reread these sections:";
  return [element("p", {}, opening), element("ul", {}, ...rows)];
}

/** Go on with a saved exam, without any problem that has been changed since. */
async function resume() {
  const problems = await Promise.all((store.read(KEY)?.problems ?? []).flatMap((state) => {
    const about = settings.problems.find(({ file }) => file === state.file);
    const problem = about && new Problem(about);
    return problem ? problem.show(state).then(() => problem) : [];
  }));
  return problems.length ? sit(problems) : offer();
}

resume().catch((error) => offer().then(() => say(error.message)));
