// A chapter's page: its live cells and predictions, and the reader's place in it.
import { remind } from "./backup.js";
import "./live_cells.js";
import "./predict_boxes.js";
import { settings } from "./this_page.js";
import * as store from "./store.js";

const key = `place/${settings.page}`;
const sections = [...document.querySelectorAll("article section[id]:has(> h2)")];
let timer;

function notePlace() {
  const here = sections.findLast((section) => section.getBoundingClientRect().top < innerHeight / 2);
  if (!here) return;
  const finished = store.read(key)?.finished || sections.at(-1).getBoundingClientRect().top < innerHeight;
  const title = here.querySelector("h2").textContent.replace(/#$/, "");
  store.note(key, title, { anchor: here.id, time: Date.now(), finished });
}

remind();
addEventListener("scroll", () => {
  clearTimeout(timer);
  timer = setTimeout(notePlace, 300);
});
