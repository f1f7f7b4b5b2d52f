/** The library's names and their doc comments, in the editor. */
import {
  type Completion,
  type CompletionSource,
  ifNotIn,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { PublicName } from "../../manifest";
import { add } from "../dom";

const NOT_CODE = ["String", "TemplateString", "RegExp", "LineComment", "BlockComment"];
const NOT_A_USE = ["VariableDefinition", "PropertyName", "PropertyDefinition", ".", "?."];

/** The names that code imports or declares at its top level. */
function declaredIn(code: string): Set<string> {
  const names = new Set<string>();
  typescriptLanguage.parser.parse(code).iterate({
    enter({ name, from, to }) {
      if (name === "VariableDefinition") names.add(code.slice(from, to));
      return !/^(Block|ParamList|ArrowFunction|ForStatement|ClassBody)$/.test(name);
    },
  });
  return names;
}

function docOf({ signature, doc, example }: PublicName): HTMLElement {
  const box = Object.assign(document.createElement("div"), { className: "doc" });
  add(box, "code", "", signature);
  add(box, "p", "", doc);
  if (example) add(box, "pre", "", example);
  return box;
}

/** `above` gives the code of the cells before this one. */
export function completion(names: PublicName[], above: () => string): Extension {
  const source: CompletionSource = (context) => {
    const word = context.matchBefore(/[\p{ID_Continue}$]*/u)!;
    if (!word.text && !context.explicit) return null;
    const earlier = declaredIn(above());
    const own = declaredIn(context.state.doc.toString());
    const isImporting = /\bimport\s*\{[^}]*$/.test(context.state.sliceDoc(0, word.from));

    const fromLibrary = names.map((entry): Completion => {
      const label = entry.name;
      const isMissing = !earlier.has(label) && !own.has(label) && !isImporting;
      return {
        label,
        detail: isMissing ? "自动导入" : undefined,
        boost: isMissing ? -1 : 0,
        info: () => docOf(entry),
        apply(view, _, from, to) {
          const changes = isMissing ? { from: 0, insert: `import { ${label} } from "evalbook";\n` } : [];
          view.dispatch(insertCompletionText(view.state, label, from, to));
          view.dispatch({ changes });
        },
      };
    });
    const variables = [...new Set([...earlier, ...own])].filter(
      (label) => !names.some(({ name }) => name === label),
    );
    const options = [...fromLibrary, ...variables.map((label) => ({ label }))];
    return { from: word.from, options, validFor: /^[\p{ID_Continue}$]*$/u };
  };

  const onHover = hoverTooltip(({ state }, position) => {
    const word = state.wordAt(position);
    const entry = word && names.find(({ name }) => name === state.sliceDoc(word.from, word.to));
    return entry ? { pos: word.from, end: word.to, create: () => ({ dom: docOf(entry) }) } : null;
  });
  const inCode: CompletionSource = (context) =>
    context.tokenBefore(["ImportGroup"])
      ? source(context)
      : ifNotIn([...NOT_CODE, ...NOT_A_USE], source)(context);
  return [typescriptLanguage.data.of({ autocomplete: inCode }), onHover];
}
