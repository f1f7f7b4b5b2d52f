/**
 * Formulas. As in JupyterLab, they are taken out before the Markdown is parsed and put back afterwards, so
 * that `_`, `*` and `\\` inside them are left alone.
 */
import katex from "katex";
import { html, type Html, trusted } from "../../../core/html";
import { forKatex } from "./tex";

export interface Formula {
  /** As it was written, with its delimiters. */
  source: string;
  tex: string;
  display: boolean;
}

/** No formula and no code span runs past a blank line. */
const IN_PARAGRAPH = String.raw`(?:(?!\n\s*\n)[^])`;

const PIECES = new RegExp(
  [
    String.raw`^[ >]*(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?^[ >]*\k<fence>`,
    String.raw`(?<!\x60)(?<ticks>\x60+)(?!\x60)${IN_PARAGRAPH}+?(?<!\x60)\k<ticks>(?!\x60)`,
    String.raw`\$\$(?<block>${IN_PARAGRAPH}+?)\$\$`,
    String.raw`\\\\\[(?<brackets>${IN_PARAGRAPH}+?)\\\\\]`,
    String.raw`(?<environment>\\begin\{(?<name>[a-z]+\*?)\}${IN_PARAGRAPH}+?\\end\{\k<name>\})`,
    String.raw`\\\\\((?<parentheses>${IN_PARAGRAPH}+?)\\\\\)`,
    String.raw`\\?\\\$`,
    // "$5和$10" is two prices, and no formula runs from one row of a table into the next.
    String.raw`\$(?=\d(?:(?![$\\])${IN_PARAGRAPH})*\$\d)`,
    String.raw`\$(?<inline>(?:\\[^]|(?![$\\\x60]|\| *\n *\|)${IN_PARAGRAPH})+)\$`,
  ].join("|"),
  "gm",
);

/** Stands for a formula while the Markdown is parsed. Its one group is the formula's index. */
export const PLACEHOLDER = /evalbookformula(\d+)x/g;

export function extractFormulas(markdown: string): { text: string; formulas: Formula[] } {
  const formulas: Formula[] = [];
  const text = markdown.replace(PIECES, (source, ...rest) => {
    const { block, brackets, environment, parentheses, inline } = rest.at(-1);
    const display: string | undefined = block ?? brackets ?? environment;
    const tex: string | undefined = display ?? parentheses ?? inline;
    if (tex === undefined) return source === "\\\\$" ? "\\$" : source;
    const isQuoted = /\n *>/.test(tex) && !/\n(?! *>)/.test(tex);
    formulas.push({ source, tex: isQuoted ? tex.replace(/\n *>/g, "\n") : tex, display: tex === display });
    return `evalbookformula${formulas.length - 1}x`;
  });
  return { text, formulas };
}

/** Where a display holds several short statements, a narrow screen should break it between them. */
function breakAtGaps(tex: string): string {
  const parts = tex.split(/\\qquad\b/);
  const isWhole = (part: string): boolean => part.split("{").length === part.split("}").length;
  if (parts.length < 2 || !parts.every(isWhole) || /\\(begin|left|tag|\\)|%/.test(tex)) return tex;
  return parts.map((part) => (part.length <= 60 ? `{${part} }` : part)).join("\\qquad\\allowbreak ");
}

/** A formula as HTML. One that KaTeX cannot read is shown as it was written. */
export function typeset(
  { source, tex, display }: Formula,
  warn: (problem: string) => void,
  macros: Record<string, string> = {},
): Html {
  try {
    const options = {
      displayMode: display,
      strict: "ignore",
      maxSize: 50,
      macros,
      globalGroup: true,
    } as const;
    const lenient = forKatex(tex, macros);
    return trusted(katex.renderToString(display ? breakAtGaps(lenient) : lenient, options));
  } catch (error) {
    const reason = (error as { rawMessage?: string }).rawMessage ?? (error as Error).message;
    warn(`the formula ${source} cannot be typeset (${reason}), so its TeX is shown.`);
    return html`<code class="formula-error">${source}</code>`;
  }
}
