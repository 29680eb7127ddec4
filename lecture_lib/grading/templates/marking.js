// What is typed stays in this browser until the grades folder has taken it in.

// In Chromium, a page opened from a file that touches localStorage too early may get an empty one,
// which is never saved. An answer from the browser's own process shows that the page is set up.
try {
  await indexedDB.databases();
} catch {
  // Storage is refused: see `unkept`.
}

const { assignment, question, maximum } = document.querySelector("#answers").dataset;
const status = document.querySelector("[role=status]");
const unkept = new Map(); // For a browser that refuses to store anything.

const rows = [...document.querySelectorAll("article")].map((article) => {
  const { student, stamp } = article.dataset;
  const mark = article.querySelector("input");
  const comment = article.querySelector("textarea");
  const key = JSON.stringify(["marking", location.pathname, assignment, question, student, stamp]);
  const graded = JSON.stringify([mark.defaultValue, comment.defaultValue]);
  return { article, student, stamp, mark, comment, key, graded };
});

function recall(row) {
  try {
    return unkept.get(row) ?? JSON.parse(localStorage.getItem(row.key));
  } catch {
    return null;
  }
}

function keep(row, saved) {
  const { mark, comment, graded, typed } = row;
  const draft = { mark: mark.value, comment: comment.value, graded, typed, saved };
  try {
    localStorage.setItem(row.key, JSON.stringify(draft));
    unkept.delete(row);
  } catch {
    unkept.set(row, draft);
  }
}

function restore(row) {
  const draft = recall(row);
  // Once a saved mark has reached the folder, the folder knows best.
  if (!draft || (draft.saved && draft.graded !== row.graded)) return;
  row.mark.value = draft.mark;
  row.comment.value = draft.comment;
  row.typed = draft.typed;
}

const points = (row) => row.mark.value.trim().replace(",", ".");
const changed = (row) => JSON.stringify([points(row), row.comment.value]) !== row.graded;

function validate(row) {
  const text = points(row);
  const fine = /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) <= Number(maximum) : !text;
  const asBefore = text === row.mark.defaultValue;
  const erased = !text && !asBefore; // A later line can change a mark, but not take it away.
  const valid = asBefore || (fine && !erased);
  row.mark.setCustomValidity(valid ? "" : `Give a mark from 0 to ${Number(maximum)}.`);
}

function show() {
  const marked = rows.filter((row) => points(row) && row.mark.validity.valid).length;
  const unsaved = rows.filter((row) => changed(row) && !recall(row)?.saved).length;
  status.textContent = `${marked} of ${rows.length} marked${unsaved ? `, ${unsaved} to save` : ""}`;
}

function go(row) {
  row.mark.focus({ preventScroll: true });
  row.mark.select();
  row.article.scrollIntoView();
}

// A spreadsheet would run a cell that starts like a formula; the grader removes the apostrophe.
const cell = (text) => `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

// By the time of typing, the grader tells a new mark from one that is only saved again.
const stamped = (row) => (row.typed ? `${row.stamp} at ${row.typed}` : row.stamp);

function save() {
  if (!rows.every((row) => row.mark.reportValidity())) return;
  const fresh = rows.filter(changed);
  const lines = fresh.map((row) => [row.student, question, points(row), row.comment.value, stamped(row)]);
  const table = lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("");
  const file = new Blob([`\ufeffstudent,question,points,comment,answer\r\n${table}`]);
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: `marks-${question}.csv` }).click();
  for (const row of fresh) keep(row, true);
  show();
}

rows.forEach((row, position) => {
  restore(row);
  validate(row);
  row.article.addEventListener("input", () => {
    row.typed = new Date().toISOString();
    keep(row, false);
    validate(row);
    show();
  });
  row.article.querySelector(".entry").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!row.mark.reportValidity()) return;
    const next = rows[position + (event.shiftKey ? -1 : 1)];
    if (next) go(next);
    else if (!event.shiftKey) document.querySelector("button").focus();
  });
});

document.querySelector("button").addEventListener("click", save);
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
});
addEventListener("storage", (event) => {
  rows.filter((row) => row.key === event.key).forEach(restore);
  show();
});
addEventListener("beforeunload", (event) => {
  if ([...unkept.values()].some((draft) => !draft.saved)) event.preventDefault();
});
show();
rows.find((row) => !points(row))?.mark.focus({ preventScroll: !points(rows[0]) });
