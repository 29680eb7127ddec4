// One problem in a page. Its draws and the verdicts on its choices come from the build;
// whatever is typed is judged by Python.
import * as attempts from "./problem_records.js";
import { address, element, settings } from "./this_page.js";

const MARKS = { true: "✓ Right.", false: "✗ Not quite.", null: "Not checked." };
let typesetting = Promise.resolve();

/** MathJax takes its size from the text around it, so the node must be in the page. */
export function typeset(node) {
  if (!node.isConnected) return;
  const run = async () => {
    await window.MathJax?.startup?.promise;
    await window.MathJax?.typesetPromise?.([node]);
  };
  typesetting = typesetting.then(run).catch(console.error);
}

export async function python(request, onProgress) {
  if (!settings.runtime) throw new Error("This copy of the site was built without the Python that this needs.");
  return (await import("./python.js")).ask(request, { onProgress });
}

export class Problem {
  index = 0;
  counted = false; // Only the first try at a draw goes into the reader's record.
  held = false; // In an exam, until it is finished.
  verdicts = null;
  onChange = () => {};

  /** `about` is an entry of settings.problems, and `node` holds its first draw or nothing. */
  constructor(about, node = element("div")) {
    Object.assign(this, { about, node });
    const on = (type, action) => node.addEventListener(type, action, true);
    on("submit", (event) => (event.preventDefault(), this.held || this.attempt(() => this.check())));
    on("click", ({ target }) => {
      if (target.name === "another") this.attempt(() => this.another().then(() => this.find("[name=another]").focus()));
      if (target.closest("summary")) this.count(false), this.onChange();
    });
    on("focusin", ({ target }) => target.type === "text" && this.warm());
    on("input", ({ target }) => this.edited(target));
    this.find(".buttons")?.removeAttribute("hidden");
  }

  find = (selector) => this.node.querySelector(selector);

  get parts() {
    return [...this.node.querySelectorAll(".part")];
  }

  get typed() {
    return this.parts.map((part) => part.querySelector(":checked, [type=text]")?.value ?? "");
  }

  get state() {
    const { about, index, typed, counted, verdicts } = this;
    return { file: about.file, index, typed, counted, verdicts };
  }

  async draws() {
    if (!this.loaded) {
      const reply = await fetch(address(this.about.file)).catch(() => null);
      if (!reply?.ok) throw new Error("This problem could not be loaded. Check your connection, or reload the page.");
      this.loaded = await reply.json();
    }
    return this.loaded;
  }

  /** Show a draw, with the answers that `state` holds. */
  async show({ index, typed = [], counted = false, verdicts = null }) {
    const { html } = (await this.draws())[index];
    const made = element("div", { innerHTML: html }).firstChild;
    for (const { name, value } of made.attributes) this.node.setAttribute(name, value);
    window.MathJax?.typesetClear?.([this.node]);
    this.node.replaceChildren(...made.childNodes);
    this.find(".buttons").hidden = false;
    this.parts.forEach((part, k) => {
      for (const input of part.querySelectorAll("input")) {
        if (input.type === "radio") input.checked = input.value === typed[k];
        else input.value = typed[k] ?? "";
      }
    });
    Object.assign(this, { index, counted, verdicts: null });
    typeset(this.node);
    if (verdicts) this.report(verdicts);
  }

  /** Show the draw after the one that this reader saw last, on any page. */
  async another() {
    const { length } = await this.draws();
    let index = ((attempts.read(this.about.id).dealt >>> 0) + 1) % length;
    if (index === this.index) index = (index + 1) % length;
    await this.show({ index });
    attempts.save(this.about.id, { dealt: index });
    this.onChange();
  }

  /** Do what a button asks, and say so if it fails. */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.say(element("p", {}, error.message));
    }
  }

  warm() {
    this.warming ??= Promise.allSettled([this.draws(), python({ action: "judge", typed: [] })]);
  }

  edited(input) {
    this.verdicts = null;
    this.say();
    this.onChange();
    if (!input.matches(".formula")) return;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.judge().catch(() => {}), 400);
  }

  /** A verdict for each part, or null if the answers have changed meanwhile. */
  async judge(onProgress) {
    const { parts, typed } = this;
    const boxes = [...parts.keys()].filter((k) => parts[k].querySelector("[type=text]"));
    let replies = [];
    if (boxes.length) {
      const draw = (await this.draws())[this.index];
      const request = { action: "judge", typed: boxes.map((k) => [draw.parts[k], typed[k]]) };
      replies = (await python(request, onProgress)).verdicts;
    }
    if (this.typed.some((text, k) => text !== typed[k]) || this.parts[0] !== parts[0]) return null;
    const verdicts = parts.map((part, k) => (boxes.includes(k) ? replies.shift() : chosen(part)));
    verdicts.forEach((verdict, k) => showReading(parts[k], verdict, typed[k]));
    return verdicts;
  }

  async check() {
    const verdicts = await this.judge((text) => this.say(element("p", {}, text)));
    if (verdicts) this.conclude(verdicts);
    else this.say();
  }

  /** Show and record the verdicts. While a part cannot be read, nothing counts. */
  conclude(verdicts) {
    const passed = this.report(verdicts);
    if (passed !== null) this.count(passed);
    if (passed) attempts.save(this.about.id, { solved: true });
    this.onChange();
    return passed;
  }

  count(passed) {
    if (!this.counted) attempts.add(this.about.id, passed);
    this.counted = true;
  }

  report(verdicts) {
    const unread = verdicts.some((verdict) => verdict.passed === null);
    const lines = verdicts.flatMap((verdict, k) => (unread && verdict.passed !== null ? [] :
      element("p", {}, verdicts.length > 1 ? `Part ${k + 1}: ` : "", ...this.words(verdict, this.parts[k]))));
    this.say(...lines);
    typeset(this.find("[role=status]"));
    this.verdicts = verdicts;
    if (unread) return null;
    const passed = verdicts.every((verdict) => verdict.passed);
    this.find("[role=status]").dataset.passed = passed;
    return passed;
  }

  words({ passed, message, section, link }, part) {
    const why = part.querySelector(".option:has(:checked) .why");
    if (why) return why.cloneNode(true).childNodes;
    // An author's message was made into HTML by the build. Any other may quote the reader.
    const known = this.loaded?.[this.index].messages ?? {};
    const words = element("span", Object.hasOwn(known, message) ? { innerHTML: known[message] } : { textContent: message });
    const see = link ? [" See section ", element("a", { href: address(`./${link}`) }, section), "."] : [];
    return [element("b", {}, MARKS[passed]), " ", words, ...see];
  }

  say(...lines) {
    const status = this.find("[role=status]");
    delete status.dataset.passed;
    status.replaceChildren(...lines);
  }
}

function chosen(part) {
  const option = part.querySelector(".option:has(:checked)");
  if (!option) return { passed: null, message: "Choose an option." };
  return { passed: option.matches(".right"), section: option.dataset.section };
}

function showReading(part, { passed, message, reading }, typed) {
  const line = part.querySelector(".reading");
  if (!line || line.dataset.of === typed) return;
  line.dataset.of = typed;
  if (passed === null) return line.replaceChildren(typed.trim() ? message : "");
  line.replaceChildren("Read as ", element("span", { className: "math" }, `\\(\\displaystyle ${reading}\\)`));
  typeset(line);
}
