/** Colours code with the editor's parser, in the classes that the export uses. */
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import type { Html } from "../../../../core/html";
import { codeHtml, type Token } from "../../render/code-html";

export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.operator, tags.function(tags.punctuation)], class: "code-keyword" },
  { tag: [tags.string, tags.regexp], class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.number, tags.bool, tags.null, tags.definition(tags.variableName)], class: "code-constant" },
  { tag: [tags.variableName, tags.propertyName].map(tags.function), class: "code-function" },
  { tag: tags.derefOperator, class: "code-plain" },
]);

export function highlight(source: string, language = "typescript"): Html {
  const code = source.trimEnd();
  if (!/^([tj]s|(type|java)script)$/.test(language))
    return codeHtml(code.split("\n").map((content) => [{ content }]));
  const lines: Token[][] = [[]];
  const put = (content: string, classes: string) =>
    lines.at(-1)!.push({ content, kind: /\w+$/.exec(classes)?.[0] });
  highlightCode(code, typescriptLanguage.parser.parse(code), highlighter, put, () => lines.push([]));
  return codeHtml(lines);
}
