/** Markdown as the handout shows it. */
import type { Element, ElementContent, Nodes, Root } from "hast";
import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { html } from "../../../core/html";
import type { CellContext } from "./context";
import { classesOf, element, findAll, nodesOf, serialize, textOf } from "./tree";
import { figureHtml } from "./images";
import { extractFormulas, type Formula, PLACEHOLDER, typeset } from "./maths";
import { ID_PREFIX, safeTree } from "./sanitize";

export const parser = new MarkdownIt({ html: true, linkify: true }).use(cjkFriendly);
// Without this "model.fit" and "README.md" would be web addresses.
parser.linkify.set({ fuzzyLink: false });
// The sanitiser judges addresses.
parser.validateLink = () => true;

/** A quotation that opens with one of these words in bold is set as that kind of box. */
const BOXES: [RegExp, string][] = [
  [/^先猜一猜/, "guess"],
  [/^(注|注意|提示)[：:]?$/, "note"],
];
/** A formula up to this long is kept on one line with the punctuation after it. */
const SHORT_TEX = 40;

const isBlank = (node: Nodes): boolean => node.type === "text" && !node.value.trim();

/** The element that `parent` opens with, if it is a `tagName`. */
function opening(parent: Root | Element | undefined, tagName: string): Element | undefined {
  const first = parent?.children.find((node) => !isBlank(node));
  return first?.type === "element" && first.tagName === tagName ? first : undefined;
}

function typesetText(text: string, formulas: Formula[], context: CellContext): ElementContent[] {
  const pattern = new RegExp(`(（?)${PLACEHOLDER.source}([，。、；：？！）]*)|[^]`, "g");
  const pieces = Array.from(text.matchAll(pattern), ([whole, before, index, after]) => {
    const formula = formulas[Number(index)];
    if (!formula) return whole;
    const joined = [before, typeset(formula, context.warn, context.macros), after];
    const isShort = !formula.display && formula.tex.length <= SHORT_TEX;
    return isShort && (before || after) ? html`<span class="unbroken">${joined}</span>` : joined;
  });
  return nodesOf(html`${pieces}`);
}

/** Puts the formulas back: typeset in text, as they were written in code and attributes. */
function restoreFormulas(tree: Root, formulas: Formula[], context: CellContext): void {
  const asWritten = (text: string): string =>
    text.replace(PLACEHOLDER, (whole, index) => formulas[Number(index)]?.source ?? whole);
  const restore = (node: ElementContent, inCode: boolean): ElementContent[] => {
    if (node.type === "text" && node.value.search(PLACEHOLDER) >= 0) {
      return inCode
        ? [{ ...node, value: asWritten(node.value) }]
        : typesetText(node.value, formulas, context);
    }
    if (node.type !== "element") return [node];
    // JupyterLab's anchor for a heading, so that the notebook's links to it hold.
    if (/^h\d$/.test(node.tagName)) node.properties.id ??= ID_PREFIX + textOf(node).replace(/ /g, "-");
    for (const [name, value] of Object.entries(node.properties)) {
      if (typeof value === "string") node.properties[name] = asWritten(value);
    }
    const isCode = inCode || node.tagName === "code" || node.tagName === "pre";
    node.children = node.children.flatMap((child) => restore(child, isCode));
    return [node];
  };
  tree.children = (tree.children as ElementContent[]).flatMap((node) => restore(node, false));
}

/** What takes the place of an element that the handout sets in its own way. */
function restyle(node: Element, context: CellContext): ElementContent | undefined {
  if (node.tagName === "table")
    return element("div", { className: ["evalbook-table", "written"] }, [{ ...node }]);
  const code = node.tagName === "pre" && opening(node, "code");
  if (code) return nodesOf(context.highlight(textOf(code), classesOf(code)[0]?.replace("language-", "")))[0];
  if (node.tagName === "blockquote") {
    const head = opening(opening(node, "p"), "strong");
    const kind = head && BOXES.find(([word]) => word.test(textOf(head)))?.[1];
    return kind ? element("aside", { className: ["box", kind] }, node.children) : undefined;
  }
  if (node.tagName !== "p") return undefined;
  const image = opening(node, "img");
  if (image && node.children.every((child) => child === image || isBlank(child))) {
    // A pasted image has its file name as its text.
    const caption = String(image.properties.alt).replace(/^\S+\.(png|jpe?g|gif|svg|webp)$/i, "");
    return nodesOf(figureHtml(serialize(image), caption, context))[0];
  }
  const first = opening(node, "span");
  if (first && classesOf(first).includes("katex-display")) node.properties.className = ["formula"];
  if (opening(node, "strong") && /^学习目标[：:]?$/.test(textOf(node))) node.properties.className = ["goals"];
  return undefined;
}

export function renderMarkdown(source: string, context: CellContext): Root {
  const { text, formulas } = extractFormulas(source.replace(/\r\n?/g, "\n"));
  const tree = safeTree(parser.render(text), context);
  restoreFormulas(tree, formulas, context);
  for (const node of findAll(tree, () => true)) Object.assign(node, restyle(node, context));
  return tree;
}
