// A chapter's problems and its quiz, each as the reader left it.
import * as attempts from "./problem_records.js";
import { Problem } from "./problem.js";
import { settings } from "./this_page.js";

/** What this page showed last time, unless the problem has been changed since. */
function left(about) {
  const { page } = attempts.read(about.id);
  return page?.file === about.file ? page : null;
}

function startProblem(about, node) {
  const problem = new Problem(about, node);
  const state = left(about);
  problem.onChange = () => attempts.save(about.id, { page: problem.state });
  if (state) problem.show(state).catch(() => {}); // The first draw is still there to use.
}

function startQuizQuestion(about, form) {
  let { typed: [letter] = [], counted = false } = left(about) ?? {};
  let browsing = false;
  for (const radio of form.querySelectorAll("input")) radio.checked = radio.value === letter;
  const keep = () => {
    const radio = form.querySelector(":checked");
    if (!radio) return;
    const passed = radio.closest(".option").matches(".right");
    if (!counted && !browsing) attempts.add(about.id, passed);
    counted ||= !browsing;
    attempts.save(about.id, { page: { file: about.file, typed: [radio.value], counted }, ...(passed && { solved: true }) });
  };
  // An arrow key chooses each option that it passes, so only the one that is left chosen counts.
  form.onkeydown = (event) => (browsing ||= event.key.startsWith("Arrow"));
  form.onchange = keep;
  form.addEventListener("focusout", (event) => {
    if (!browsing || event.relatedTarget?.form === form) return;
    browsing = false;
    keep();
  });
}

for (const about of settings.problems) {
  const start = about.fixed ? startQuizQuestion : startProblem;
  start(about, document.querySelector(`[data-${about.fixed ? "quiz" : "problem"}="${about.id}"]`));
}
