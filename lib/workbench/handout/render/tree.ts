/** HTML as text and as a tree. */
import type { Element, ElementContent, Nodes, Properties, Root } from "hast";
import { fromHtml } from "hast-util-from-html";
import { toHtml } from "hast-util-to-html";
import { visit } from "unist-util-visit";
import { html, type Html, trusted } from "../../../core/html";

/** Data for the page's script. */
export function jsonScript(value: unknown, className?: string): Html {
  const json = trusted(JSON.stringify(value).replace(/</g, "\\u003c"));
  return html`<script type="application/json"${className && html` class="${className}"`}>${json}</script>`;
}

export function parse(markup: string): Root {
  return fromHtml(markup, { fragment: true });
}

export function serialize(tree: Nodes | Nodes[]): Html {
  return trusted(toHtml(tree as Nodes));
}

/** The nodes of a piece of HTML, to put into an element. */
export function nodesOf(markup: Html): ElementContent[] {
  return parse(String(markup)).children as ElementContent[];
}

export function element(tagName: string, properties: Properties, children: ElementContent[]): Element {
  return { type: "element", tagName, properties, children };
}

/** The elements at and under `tree` that pass `test`, in document order. */
export function findAll(tree: Nodes, test: (node: Element) => unknown): Element[] {
  const found: Element[] = [];
  visit(tree, "element", (node) => void (test(node) && found.push(node)));
  return found;
}

export function classesOf(node: Element): string[] {
  return (node.properties.className as string[] | undefined) ?? [];
}

/** A node's text. A typeset formula gives its TeX. */
export function textOf(node: Nodes): string {
  if (node.type === "text") return node.value;
  if (node.type === "element" && classesOf(node).includes("katex")) {
    return findAll(node, ({ tagName }) => tagName === "annotation")
      .map(textOf)
      .join("");
  }
  return "children" in node ? node.children.map(textOf).join("") : "";
}

/** Undoes a URL's percent signs, where they are well formed. */
export function decodeUrl(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

export function isRemote(url: string): boolean {
  return /^([a-z][a-z\d+.-]+:|\/\/)/i.test(url);
}
