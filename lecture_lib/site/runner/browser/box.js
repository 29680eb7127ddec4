// One box on the page: its text, buttons, status line and printed output.
import { ask, begin } from "./python.js";
import { address, element, settings } from "./this_page.js";
import * as store from "./store.js";

function table({ header, rows, words }) {
  const line = (tag, texts) =>
    element("tr", {}, ...texts.map((text, j) => element(tag, { style: `text-align:${words[j] ? "left" : "right"}` }, text)));
  const body = element("tbody", {}, ...rows.map((row) => line("td", row)));
  return element("table", {}, element("thead", {}, line("th", header)), body);
}

export class Box {
  constructor(node) {
    this.node = node;
    this.status = node.querySelector("[role=status]");
    this.output = node.querySelector(".runner-output");
    this.button("stop")?.addEventListener("click", () => this.running?.abort());
    node.hidden = false;
  }

  button(name) {
    return this.node.querySelector(`button[name=${name}]`);
  }

  on(name, action) {
    this.button(name)?.addEventListener("click", action);
  }

  /** Show a status. Nothing in `parts` is ever read as HTML. */
  say(parts, passed) {
    this.status.replaceChildren(...[parts].flat());
    if (passed === undefined) delete this.status.dataset.passed;
    else this.status.dataset.passed = passed;
  }

  /** Keep the box's text under `key`. `submit` is what Shift+Enter does; a box for words has none. */
  edit(key, submit) {
    const textarea = this.node.querySelector("textarea");
    const first = textarea.defaultValue;
    const undo = this.button("undo") ?? {};
    const isCode = textarea.matches(".runner-code");
    const warning = element("p", { className: "runner-notice", hidden: true }, store.UNSAVED);
    this.node.append(warning);
    this.field = textarea;
    const onEdit = () => {
      store.write(key, this.field.value === first ? null : this.field.value);
      undo.hidden = true;
      warning.hidden = store.isSaving();
      if (submit) begin();
    };
    this.handlers = { onEdit, onSubmit: submit };
    textarea.addEventListener("input", onEdit);
    textarea.addEventListener("keydown", (event) => {
      const plain = !(event.shiftKey || event.ctrlKey || event.metaKey);
      if (!submit || event.key !== "Enter" || event.isComposing || (isCode && plain)) return;
      event.preventDefault();
      submit();
    });
    // The theme takes the arrow keys and "/" for itself unless they come from a plain input.
    this.node.addEventListener("keydown", (event) => event.stopPropagation());
    let replaced;
    this.reset = () => {
      if (this.field.value === first) return;
      replaced = this.field.value;
      const where = store.setAside(key, replaced) ? ", and the progress page keeps it" : "";
      store.write(key, null);
      undo.hidden = false;
      this.say(`The first code is back. Undo returns yours${where}.`);
    };
    this.undo = () => {
      if (undo.hidden) return;
      undo.hidden = true;
      this.say([]);
      if (this.field.value === first) store.write(key, replaced);
    };
    const andFocus = (action, next) => () => (action(), this.button(next).focus());
    this.on("reset", andFocus(this.reset, "undo"));
    this.on("undo", andFocus(this.undo, "reset"));
    store.warnIfUnreadable([key]);
    store.watch(() => {
      const text = store.text(key) ?? first;
      if (this.field.value !== text) this.field.value = text;
      textarea.rows = Math.min(text.split("\n").length, 40);
    });
  }

  /** Change from the plain text area, which works already, to CodeMirror. */
  async upgrade() {
    const editor = await import(address(`${settings.runtime}/editor.js`)).catch(() => null);
    if (editor && this.field instanceof HTMLTextAreaElement) this.field = editor.replace(this.field, this.handlers);
  }

  /** Send a request, showing its progress and output; then call `done` or `failed`. */
  async perform(request, done, failed = (error) => this.say(error.message)) {
    if (this.running && this.request === JSON.stringify(request)) return; // A double click.
    this.request = JSON.stringify(request);
    this.running?.abort();
    const running = (this.running = new AbortController());
    const stop = this.button("stop") ?? {};
    const current = (action) => (...values) => this.running === running && action(...values);
    const onProgress = (text, value) =>
      this.say([text, ...(value ? [element("progress", { value, ariaHidden: true })] : [])]);
    const onPrint = (printed) => {
      this.output.append(typeof printed === "string" ? printed : table(printed));
      Object.assign(this.output, { hidden: false, tabIndex: 0 });
    };
    if (this.output) Object.assign(this.output, { hidden: true, textContent: "" });
    stop.hidden = false;
    const finish = (action) => current((outcome) => {
      if (document.activeElement === stop) this.node.querySelector("button").focus();
      stop.hidden = true;
      this.running = null;
      action(outcome);
    });
    const options = { onProgress: current(onProgress), onPrint: current(onPrint), signal: running.signal };
    await ask(request, options).then(finish(done), finish(failed));
  }

  /** What to say after Run. */
  ran({ failed }) {
    this.say(failed ? "There was an error; see below." : this.output.hidden ? "Done. Nothing was printed." : "Done.");
  }
}
