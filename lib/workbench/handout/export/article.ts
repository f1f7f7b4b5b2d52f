/** A lesson as a tree, ready to be placed on a page: its outline, its ids and its links. */
import type { Element, ElementContent } from "hast";
import { type Content, html, type Html } from "../../../core/html";
import { classesOf, findAll, nodesOf, serialize, textOf } from "../render/tree";
import type { RenderedLesson } from "./lesson-html";
import { MANIFEST_CLASS, type Parts, TOOL_CLASS } from "../manifest";
import { anchorUrl } from "../names";

/** Marks a child of the article that belongs to one page, and is dropped when the article is read back. */
export const PAGE_PART = "page-part";

interface Heading {
  id: string;
  level: number;
  content: Html;
}

/** Where a link to the handout `name` leads, or undefined where that is not in the export. */
export type Resolve = (name: string, anchor?: string) => string | undefined;

/** A heading's content, fit to stand inside a link. */
function headingHtml(heading: Element): Html {
  const unlinked = (node: ElementContent): ElementContent[] => {
    if (node.type !== "element") return [node];
    const children = node.children.flatMap(unlinked);
    return node.tagName === "a"
      ? children
      : [{ ...node, properties: { ...node.properties, id: undefined }, children }];
  };
  return serialize(heading.children.flatMap(unlinked));
}

export class Article {
  readonly name: string;
  readonly title: string;
  readonly titleHtml: Html;
  readonly ids = new Set<string>();
  readonly headings: Heading[];
  readonly parts?: Parts;
  private readonly tree: Element;

  constructor(
    { name, html: markup, parts }: RenderedLesson,
    readonly course?: { title: string; teacher: string },
  ) {
    this.name = name;
    this.parts = parts;
    const dropped = parts ? [PAGE_PART] : [PAGE_PART, MANIFEST_CLASS];
    this.tree = nodesOf(markup)[0] as Element;
    this.tree.children = this.tree.children.filter(
      (node) => node.type !== "element" || !classesOf(node).some((one) => dropped.includes(one)),
    );
    for (const { properties } of findAll(this.tree, (node) => node.properties.id)) {
      const wanted = String(properties.id);
      for (let n = 2; this.ids.has(String(properties.id)); n++) properties.id = `${wanted}-${n}`;
      this.ids.add(String(properties.id));
    }
    const [title, ...headings] = findAll(this.tree, ({ tagName }) => /^h[123]$/.test(tagName));
    this.title = textOf(title);
    this.titleHtml = headingHtml(title);
    this.headings = headings
      .filter((node) => node.properties.id)
      .map((node) => ({
        id: String(node.properties.id),
        level: Number(node.tagName[1]),
        content: headingHtml(node),
      }));
  }

  get isTool(): boolean {
    return findAll(this.tree, (node) => classesOf(node).includes(TOOL_CLASS)).length > 0;
  }

  /** The article with working links. `prefix` keeps its ids apart from those of others on the same page. */
  toHtml(resolve: Resolve, { prefix = "", afterTitle = "" as Content } = {}): Html {
    const copy = (node: ElementContent): ElementContent => {
      if (node.type !== "element") return node;
      const properties = { ...node.properties };
      if (properties.id) properties.id = prefix + properties.id;
      if (properties.dataNotebook !== undefined) {
        const name = String(properties.dataNotebook) || this.name;
        const anchor = properties.dataAnchor as string | undefined;
        if (name !== this.name) properties.href = resolve(name, anchor);
        else if (anchor && this.ids.has(anchor)) properties.href = anchorUrl(prefix + anchor);
      }
      return { ...node, properties, children: node.children.map(copy) };
    };
    const [title, ...rest] = this.tree.children.map(copy);
    const id = prefix && html` id="${prefix}"`;
    return html`<article${id}>${serialize(title)}${afterTitle}${serialize(rest)}</article>`;
  }
}
