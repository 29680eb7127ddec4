// The box for an answer in words. It is saved and downloaded like any other, but never checked.
import * as store from "./store.js";

export function addWritten(assignment, id) {
  const node = document.getElementById(`answer-${id}`);
  const textarea = node.querySelector("textarea");
  const status = node.querySelector("[role=status]");
  const key = store.answerKey(assignment, id);
  textarea.addEventListener("input", () => {
    store.write(key, textarea.value || null);
    status.textContent = store.isSaving() ? "" : store.UNSAVED;
  });
  // The theme takes the arrow keys and "/" for itself.
  node.addEventListener("keydown", (event) => event.stopPropagation());
  store.warnIfUnreadable([key]);
  store.watch(() => {
    const text = store.text(key) ?? "";
    if (textarea.value !== text) textarea.value = text;
  });
  node.hidden = false;
}
