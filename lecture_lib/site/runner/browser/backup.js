// All of a reader's work as one file. restoring.js reads it back.
import { button, buttonRow, element, root } from "./this_page.js";
import * as store from "./store.js";

export const FORMAT = "lecture-backup";
const DAY = 86_400_000;

export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Download the backup, and return its name. */
export function backUp() {
  const saved = store.everything().filter(({ key }) => !key.startsWith(store.UNCOPIED));
  const records = Object.fromEntries(saved.map(({ key, stored }) => [key, stored]));
  const name = `course-backup-${new Date().toLocaleDateString("sv")}.json`;
  saveFile(name, JSON.stringify({ format: FORMAT, version: 1, site: root.href, records }, null, 1), "application/json");
  store.copied("");
  return name;
}

/** Safari deletes a site's storage after a week without a visit, so work that is in no file is pointed out. */
export async function remind() {
  const persisted = await navigator.storage?.persisted?.().catch(() => false);
  const notice = element("div", { className: "runner-notice" },
    "Some of your work is only in this browser, which may delete it. Keep a copy; the progress page can restore it.",
    buttonRow(button("Back up my work", backUp)));
  document.getElementById("runner-storage").after(notice);
  store.watch(() => (notice.hidden = store.isSaving() && (persisted || !(store.uncopiedSince("") < Date.now() - DAY))));
}
