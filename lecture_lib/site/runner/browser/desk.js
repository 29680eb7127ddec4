// What the review and the practice exam each have: a place for problems, and a line for messages.
import { button, element } from "./this_page.js";

export function makeDesk() {
  const note = element("p", { ariaLive: "polite", tabIndex: -1 });
  const say = (text) => note.replaceChildren(text);

  /** A button that waits for its action, and says why if that fails. */
  function waitingButton(label, action) {
    const made = button(label, async () => {
      if (made.ariaDisabled) return;
      made.ariaDisabled = true;
      await action().catch((error) => say(error.message));
      made.ariaDisabled = null;
    });
    return made;
  }

  return { desk: element("div"), note, say, button: waitingButton };
}
