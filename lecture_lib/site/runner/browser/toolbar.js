// Downloading the answers as a notebook, and loading them from one.
import { saveFile } from "./backup.js";
import { Box } from "./box.js";
import { filled } from "./handout.js";
import * as store from "./store.js";

const MAX_MEGABYTES = 50;
const STUDENT = "student";

/** `checks` has, for each question, a function that checks it. */
export function addTools(assignment, request, checks) {
  const node = document.querySelector(".runner-tools");
  const box = new Box(node);
  const student = node.querySelector("[name=student]");
  const chooser = node.querySelector("[type=file]");
  const undo = box.button("undo");
  const answers = store.answerKey(assignment, "");
  let changes = [];

  async function download() {
    const { text, unread } = await filled(assignment, student.value.trim(), (stage) => box.say(stage));
    saveFile(`${assignment.name}.ipynb`, text, "application/x-ipynb+json");
    store.copied(answers);
    const reminder = student.value.trim() ? "" : " It has no student id: to hand it in, type yours and download again.";
    const doubt = ` Python could not be loaded, so these are as you typed them: ${unread.join(", ")}. ` +
      "Before you hand in, check them and download again.";
    box.say(`Downloaded ${assignment.name}.ipynb.${reminder}${unread.length ? doubt : ""}`);
  }

  async function checkAll() {
    const answered = assignment.questions.filter(({ id }) => store.text(store.answerKey(assignment, id)));
    box.button("all").disabled = true;
    for (const [k, { id }] of answered.entries()) {
      box.say(`Checking answer ${k + 1} of ${answered.length}…`);
      await checks[id]();
    }
    box.button("all").disabled = false;
    box.say(answered.length ? "Each result is below its answer." : "There is no answer to check yet.");
  }

  function restore({ answers, student: id }) {
    const loaded = Object.entries(answers).map(([id, text]) => [store.answerKey(assignment, id), text]);
    changes = [...loaded, ...(id ? [[STUDENT, id]] : [])]
      .map(([key, text]) => ({ key, text, old: store.text(key) }))
      .filter(({ text, old }) => text !== old);
    const replaced = changes.filter(({ old }) => old);
    const kept = replaced.every(({ key, old }) => store.setAside(key, old));
    changes.forEach(({ key, text }) => store.write(key, text));
    undo.hidden = changes.length === 0;
    const names = replaced.map(({ key }) => (key === STUDENT ? "the student id" : key.split("/").pop()));
    const where = kept ? " It is also kept on the progress page." : "";
    const warning = ` They replaced what you had typed for ${names.join(", ")}. “Undo loading” brings that back.${where}`;
    box.say(`Answers loaded: ${loaded.length}.${names.length ? warning : ""} Press “Check all” to see their points.`);
  }

  box.on("download", () => download().catch((error) => box.say(error.message)));
  box.on("all", checkAll);
  box.on("load", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    if (file.size > MAX_MEGABYTES * 1e6) box.say(`This file is larger than the limit of ${MAX_MEGABYTES} MB.`);
    else await box.perform(request("restore", { text: await file.text() }), restore);
    chooser.value = "";
  });
  box.on("undo", () => {
    // An answer that was edited after loading is newer than either version, and stays.
    for (const { key, text, old } of changes) if (store.text(key) === text) store.write(key, old);
    box.button("load").focus();
    undo.hidden = true;
    box.say("Your earlier answers are back.");
  });
  student.addEventListener("input", () => store.write(STUDENT, student.value || null));
  store.watch(() => {
    const id = store.text(STUDENT) ?? "";
    if (student.value !== id) student.value = id;
    const prompt = store.uncopiedSince(answers) < Infinity ? " Your latest work is only in this browser: download it before you leave." : "";
    node.querySelector(".runner-total span").textContent = store.score(assignment).words + prompt;
  });
}
