// "Predict, then try": the reader chooses first, and is then offered what they should have seen.
import { element, settings } from "./this_page.js";
import * as store from "./store.js";

function addPrediction({ id, right }) {
  const key = `prediction/${settings.page}/${id}`;
  const list = document.querySelector(`#predict-${id} > ul:last-child`);
  const answer = document.getElementById(`seen-${id}`);
  const options = [...list.children].map((item) =>
    element("label", {}, element("input", { type: "radio", name: id, value: item.textContent.trim()[0] }), ...item.childNodes));
  const choice = element("fieldset", { className: "prediction", ariaLabel: "Your prediction" }, ...options);
  const first = element("p", { className: "prediction-first" },
    element("a", { href: `#predict-${id}` }, "Make your prediction"), " first. What you should have seen then appears here.");
  const made = element("p", { className: "prediction-made" });
  list.replaceWith(choice);
  answer.before(first);
  answer.firstElementChild.after(made);
  choice.onchange = ({ target }) => store.write(key, target.value);
  // A prediction can be changed until its answer has been seen.
  answer.ontoggle = () => {
    const letter = store.text(key);
    if (answer.open && letter) store.write(key, letter, { passed: letter === right });
  };
  store.watch(() => {
    const record = store.read(key);
    for (const radio of choice.elements) radio.checked = radio.value === record?.text;
    choice.disabled = record?.passed !== undefined;
    first.hidden = Boolean(record);
    made.textContent = !record ? "" : record.text === right ? `✓ You predicted ${right}.` : `You predicted ${record.text}, but it is ${right}.`;
  });
}

settings.predictions.forEach(addPrediction);
