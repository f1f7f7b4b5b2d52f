/** The styles, fonts and scripts that a page carries inside itself. It gets only those that it uses. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { vendorDir } from "../../system/paths.mjs";
import { PLOTLY_FORMS } from "../manifest";

export function readBundle(name: string): string {
  return readFileSync(path.join(vendorDir, name), "utf8").trim();
}

/** How a page's security policy names a script that may run. */
export const scriptHash = (script: string): string =>
  `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

/** Bytes as a page carries them: gzipped, in base64. */
export function pack(content: string | Uint8Array): string {
  return gzipSync(content).toString("base64");
}

let plotly: { name: string; source: string; packed: string }[] | undefined;

/** Plotly is much of a handout's size. Compressed it is less than half, and the page's script unpacks it. */
export function packedPlotly(): NonNullable<typeof plotly> {
  return (plotly ??= PLOTLY_FORMS.map((name) => {
    const source = readBundle(`${name}.js`);
    return { name, source, packed: pack(source) };
  }));
}

function katexStyles(): string {
  return readFileSync(require.resolve("katex/dist/katex.min.css"), "utf8");
}

/** KaTeX's style sheet, with the fonts that pass `isUsed` inside it. */
export function mathsStylesWith(isUsed: (family: string, variant: string) => boolean): string {
  return katexStyles().replace(/@font-face\{[^}]*\}/g, (face) => {
    const [, font, family, variant] = /url\((fonts\/(KaTeX_\w+)-(\w+)\.woff2)\)/.exec(face)!;
    if (!isUsed(family, variant)) return "";
    const bytes = readFileSync(require.resolve(`katex/dist/${font}`)).toString("base64");
    return face.replace(/src:[^;}]*/, `src:url(data:font/woff2;base64,${bytes}) format("woff2")`);
  });
}

/** KaTeX's style sheet, with those of its fonts that the formulas in `html` call for. */
export function mathsStyles(html: string): string {
  const classes = new Set([...html.matchAll(/ class="([^"]*)"/g)].flatMap((match) => match[1].split(" ")));
  if (!classes.has("katex")) return "";

  const applies = (selector: string): boolean =>
    selector.match(/(?<=\.)[\w-]+/g)?.every((name) => classes.has(name)) ?? false;
  const declared = [...katexStyles().matchAll(/([^{}]+)\{([^{}]*)\}/g)]
    .filter(([, selectors]) => selectors.split(",").some(applies))
    .map(([, , declarations]) => declarations)
    .join(";");

  return mathsStylesWith(
    (family, variant) =>
      declared.includes(family) &&
      (!variant.includes("Bold") || declared.includes("font-weight:700")) &&
      (!variant.includes("Italic") || declared.includes("font-style:italic")),
  );
}
