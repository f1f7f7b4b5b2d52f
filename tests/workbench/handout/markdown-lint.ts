/** Finds Markdown that JupyterLab and the handout show differently, or that both show badly. */
import type { Nodes } from "hast";
import { marked } from "marked";
import { parse } from "../../../lib/workbench/handout/render/tree";
import { parser } from "../../../lib/workbench/handout/render/markdown";
import { extractFormulas, PLACEHOLDER, typeset } from "../../../lib/workbench/handout/render/maths";

const CHINESE = "[\\p{sc=Han}\\u3000-\\u303f\\uff00-\\uffef]";

/** What is wrong with a run of text that JupyterLab shows, by its pattern. */
const TEXT_RULES: [RegExp, string][] = [
  [/\*\*/, "the bold marks show; keep punctuation outside the bold"],
  [new RegExp(`${CHINESE}_[^_\\s]+_|_[^_\\s]+_${CHINESE}`, "u"), "the underscores show; use asterisks"],
  [/\$[^]*\$/, "JupyterLab reads the two dollar signs as a formula; put them in code or write 美元"],
  [
    new RegExp(`${CHINESE}\\n\\S|\\S\\n${CHINESE}`, "u"),
    "a line break inside a paragraph becomes a space; write the paragraph on one line",
  ],
];

/** The structure and text of rendered Markdown, without what two parsers may write differently. */
function outline(node: Nodes): string {
  if (node.type === "text") return node.value.replace(PLACEHOLDER, "@@$1@@").replace(/\s+/g, "");
  const inside = "children" in node ? node.children.map(outline).join("") : "";
  if (node.type !== "element") return inside;
  const name = node.tagName === "s" ? "del" : node.tagName;
  return `<${name}${node.properties.href ?? ""}>${inside}</>`;
}

function textsOutsideCode(node: Nodes): string[] {
  if (node.type === "text") return [node.value];
  if (node.type === "element" && node.tagName === "code") return [];
  return "children" in node ? node.children.flatMap(textsOutsideCode) : [];
}

export function lintMarkdown(source: string): string[] {
  const problems: string[] = [];
  const around = (text: string, at: number): string => text.slice(Math.max(0, at - 12), at + 30);
  const { text, formulas } = extractFormulas(source);

  // JupyterLab parses with marked, and its placeholders count as punctuation.
  const inLab = parse(marked.parse(text.replace(PLACEHOLDER, "@@$1@@"), { async: false, gfm: true }));
  const [lab, handout] = [outline(inLab), outline(parse(parser.render(text)))];
  if (lab !== handout) {
    const at = [...Array(lab.length + 1).keys()].find((i) => lab[i] !== handout[i])!;
    problems.push(`JupyterLab shows "${around(lab, at)}" but the handout "${around(handout, at)}"`);
  }

  for (const run of textsOutsideCode(inLab)) {
    for (const [pattern, problem] of TEXT_RULES) {
      if (pattern.test(run)) problems.push(`${problem}: "${around(run, run.search(pattern))}"`);
    }
  }

  formulas.forEach((formula, index) => {
    typeset(formula, (problem) => problems.push(problem));
    const line = text.split("\n").find((line) => line.includes(`formula${index}x`))!;
    if (/^\s*\|/.test(line) && formula.tex.includes("|")) {
      problems.push(`in a table write \\mid, not |: ${formula.source}`);
    }
    if (/^\s*>/.test(line) && formula.source.includes("\n")) {
      problems.push(`JupyterLab takes the quotation's > into the formula; use one line: ${formula.source}`);
    }
  });
  return problems;
}
