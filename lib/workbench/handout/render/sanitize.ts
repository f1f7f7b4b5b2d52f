/** HTML from a notebook, made safe and self-contained: no script, no request, no style that escapes it. */
import type { Element, Root } from "hast";
import { defaultSchema, type Schema, sanitize } from "hast-util-sanitize";
import { visit } from "unist-util-visit";
import type { CellContext } from "./context";
import { decodeUrl, element, findAll, isRemote, parse, serialize, textOf } from "./tree";
import { bundleUrl, inlineImage } from "./images";
import { handoutName } from "../names";

/** Before every id from a notebook. An element with the id "module" would otherwise be a global variable. */
export const ID_PREFIX = "s-";

const SCHEMA: Schema = {
  tagNames: [
    ...defaultSchema.tagNames!.filter((name) => !["picture", "source"].includes(name)),
    ..."abbr caption center cite col colgroup figcaption figure font mark small u".split(" "),
  ],
  attributes: {
    "*": [
      ..."align alt colSpan color dir height id lang open rowSpan scope start title width".split(" "),
      ["className", /^(evalbook-|language-|alert)/],
      ["style", /^(?![^]*(url|image|position|expression|[\\@]))/i],
    ],
    a: ["href", "name"],
    img: ["src"],
    input: defaultSchema.attributes!.input,
  },
  protocols: { href: ["http", "https", "mailto"], src: ["http", "https", "data", "attachment"] },
  strip: ["script", "style", "title", "iframe", "object", "noscript", "template"],
  clobber: ["id", "name"],
  clobberPrefix: ID_PREFIX,
};

const ACTIVE = ["script", "iframe", "object", "embed", "video", "audio", "canvas"];

/** As an image, a drawing can neither run a script nor fetch anything. */
function drawingsToImages(tree: Root): void {
  visit(tree, "element", (node) => {
    if (node.tagName !== "svg") return;
    const src = bundleUrl({ "image/svg+xml": String(serialize(node)) });
    Object.assign(node, element("img", { src, alt: textOf(node).trim() }, []));
  });
}

/** A link to a notebook is only marked: where it leads depends on what else is exported. */
function rewriteLink({ properties }: Element): void {
  if (properties.name) properties.id ??= properties.name;
  delete properties.name;
  const href = String(properties.href ?? "");
  if (!href || isRemote(href)) return;
  delete properties.href;
  const [, file, anchor] = /^([^#?]*)[^#]*#?(.*)$/s.exec(href)!.map(decodeUrl);
  if (file && !/\.ipynb$/i.test(file)) return;
  properties.dataNotebook = file && handoutName(file);
  if (anchor) properties.dataAnchor = ID_PREFIX + anchor;
}

export function safeTree(html: string, context: CellContext): Root {
  const raw = parse(html);
  const [active] = findAll(raw, ({ tagName }) => ACTIVE.includes(tagName));
  if (active) context.warn(`a handout cannot hold <${active.tagName}>, so it is left out.`);
  drawingsToImages(raw);
  const tree = sanitize(raw, SCHEMA) as Root;
  for (const link of findAll(tree, ({ tagName }) => tagName === "a")) rewriteLink(link);
  for (const image of findAll(tree, ({ tagName }) => tagName === "img")) inlineImage(image, context);
  return tree;
}
