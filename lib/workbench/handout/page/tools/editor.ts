import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Compartment, Prec } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { PublicName } from "../../manifest";
import { completion } from "./completion";
import { highlighter } from "./highlight";

export interface EditorOptions {
  source: string;
  names: PublicName[];
  /** The code of the cells above. */
  above(): string;
  onChange(source: string): void;
  onRun(): void;
}

export interface Editor {
  /** Puts the cursor at an offset, by default the end. */
  focus(offset?: number): void;
  setSource(source: string): void;
  /** Marks the line, from 1, that an error points at. */
  markLine(line: number | undefined): void;
  destroy(): void;
}

/** A long line wraps inside its own indentation, as it does outside the editor. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, i) => {
      const { text, from } = doc.line(i + 1);
      const style = `--indent:${Math.min(12, text.search(/[^ ]|$/))}`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

export function openEditor(
  parent: Element,
  { source, names, above, onChange, onRun }: EditorOptions,
): Editor {
  const fault = new Compartment();
  let marked: number | undefined;
  const run = () => (onRun(), true);
  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      Prec.highest(keymap.of(["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run })))),
      // Otherwise Tab moves on to the next control, as everywhere on the page.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      typescriptLanguage,
      syntaxHighlighting(highlighter),
      [history(), lineNumbers(), indentOnInput(), bracketMatching(), closeBrackets()],
      autocompletion({ icons: false }),
      completion(names, above),
      fault.of([]),
      [EditorView.lineWrapping, hangingIndent],
      // The bar of buttons covers the foot of the window.
      EditorView.scrollMargins.of(() => ({ top: 40, bottom: 100 })),
      EditorView.contentAttributes.of({ "aria-label": "代码", autocapitalize: "off", autocorrect: "off" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions[0].isUserEvent("page")) onChange(state.doc.toString());
      }),
    ],
  });
  return {
    focus(offset = Infinity) {
      view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) } });
      view.focus();
    },
    setSource(insert) {
      const { doc } = view.state;
      if (insert !== doc.toString())
        view.dispatch({ changes: { from: 0, to: doc.length, insert }, userEvent: "page" });
    },
    destroy: () => view.destroy(),
    markLine(line) {
      if (line === marked) return;
      marked = line;
      const { doc } = view.state;
      const marks =
        line && line <= doc.lines ? [Decoration.line({ class: "at-fault" }).range(doc.line(line).from)] : [];
      view.dispatch({ effects: fault.reconfigure(EditorView.decorations.of(Decoration.set(marks))) });
    },
  };
}
