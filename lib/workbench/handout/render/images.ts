/** Images, which a handout carries inside itself. */
import type { Element } from "hast";
import type { MimeBundle } from "../../../core/host";
import { html, type Html } from "../../../core/html";
import type { CellContext } from "./context";
import { decodeUrl, element, isRemote } from "./tree";
import { baseName } from "../names";

const SVG = "image/svg+xml";
export const IMAGE_TYPES: Record<string, string> = {
  ".svg": SVG,
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".bmp": "image/bmp",
};

/** The image in an output or attachment as a data URL, if there is one. */
export function bundleUrl(bundle: MimeBundle): string | undefined {
  const type = Object.values(IMAGE_TYPES).find((name) => typeof bundle[name] === "string");
  if (!type) return undefined;
  const content = bundle[type] as string;
  // Outputs hold SVG as text, attachments as text or as base64.
  if (type !== SVG || !content.includes("<"))
    return `data:${type};base64,${content.replace(/[^\w+/=]/g, "")}`;
  const svg = /<svg[^>]*\sxmlns=/.test(content)
    ? content
    : content.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  const bytes = Array.from(new TextEncoder().encode(svg.trim()), (byte) => String.fromCharCode(byte));
  return `data:${SVG};base64,${btoa(bytes.join(""))}`;
}

function dataUrl(source: string, { readImage, attachments }: CellContext): string | undefined {
  if (source.startsWith("data:image/")) return source;
  if (!source.startsWith("attachment:")) {
    return isRemote(source) ? undefined : bundleUrl(readImage(source) ?? {});
  }
  const name = source.slice("attachment:".length);
  return bundleUrl(attachments?.[name] ?? attachments?.[decodeUrl(name)] ?? {});
}

/** Puts an image's bytes into its `<img>`. One that cannot be had becomes its text, and a link if remote. */
export function inlineImage(image: Element, context: CellContext): void {
  const source = String(image.properties.src ?? "");
  const alt = String(image.properties.alt ?? "");
  const src = dataUrl(source, context);
  if (src) return void Object.assign(image.properties, { src, alt });

  const isOnWeb = /^(https?:)?\/\//i.test(source);
  context.warn(
    isOnWeb
      ? `the image ${source} is on the web, so the handout has only a link to it. Save it beside the notebook.`
      : `the image ${decodeUrl(source)} was not found, so the handout has only its text.`,
  );
  const properties = {
    className: ["missing-image"],
    href: isOnWeb ? source.replace(/^\/\//, "https://") : undefined,
  };
  const value = `［图片：${alt || baseName(decodeUrl(source))}］`;
  Object.assign(image, element(isOnWeb ? "a" : "span", properties, [{ type: "text", value }]));
}

/** The next number of a figure or a table. */
export function labelHtml(kind: "图" | "表", context: CellContext): Html {
  return html`<span class="label">${context.nextLabel(kind)}</span>`;
}

/** A numbered figure around `content`. */
export function figureHtml(content: Html, caption: string, context: CellContext): Html {
  return html`<figure class="picture">${content}<figcaption>${labelHtml("图", context)}${caption}</figcaption></figure>`;
}
