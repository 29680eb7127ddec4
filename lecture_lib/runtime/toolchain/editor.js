// CodeMirror, bundled at build time. Its colours are in runner.css.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromOutside = Annotation.define();

/** Put an editor in the place of `textarea`, with its text, selection, label and focus. */
export function replace(textarea, { onEdit, onSubmit }) {
  // Tab indents only once the reader has typed or clicked here, so tabbing through the page never
  // stops or changes an answer. Escape gives Tab back.
  let editing = false;
  const submit = () => (onSubmit(), true);
  const view = new EditorView({
    doc: textarea.value,
    selection: { anchor: textarea.selectionStart, head: textarea.selectionEnd },
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      EditorState.tabSize.of(4),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      EditorView.lineWrapping,
      keymap.of([
        { key: "Mod-Enter", run: submit },
        { key: "Shift-Enter", run: submit },
        { key: "Escape", run: () => (editing = false) },
        { key: "Tab", run: () => editing && indentMore(view), shift: () => editing && indentLess(view) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.domEventObservers({
        mouseup: () => (editing = true),
        blur: () => (editing = false),
      }),
      EditorView.contentAttributes.of({
        "aria-label": textarea.getAttribute("aria-label"),
        "aria-describedby": textarea.getAttribute("aria-describedby"),
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) {
          editing = true;
          onEdit();
        }
      }),
    ],
  });
  // Draw every line, as for printing. Otherwise a screen reader, the browser's Find and its own
  // Select All would see only the part of a long answer that is near the screen.
  Object.defineProperty(view.viewState, "printing", { get: () => true, set: () => {} });
  const focused = document.activeElement === textarea;
  textarea.replaceWith(view.dom);
  if (focused) view.focus();
  return {
    get value() {
      return view.state.doc.toString();
    },
    set value(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: fromOutside.of(true) });
    },
  };
}
