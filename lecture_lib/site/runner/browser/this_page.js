// What the build wrote into this page, where the site is, and how to add to the page.
export const settings = JSON.parse(document.getElementById("runner-settings").textContent);
export const root = new URL("../../", import.meta.url);
export const address = (path) => new URL(path, root).href;

/** An element whose children are nodes or plain text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);
export const buttonRow = (...buttons) => element("div", { className: "runner-buttons" }, ...buttons);
