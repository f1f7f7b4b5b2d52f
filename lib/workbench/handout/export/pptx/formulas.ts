/** A formula on one line of ordinary text, from the MathML that KaTeX writes beside its own markup. */
import type { Element, ElementContent } from "hast";
import { classesOf, findAll, textOf } from "../../render/tree";
import { type Run, wordsOf } from "./blocks";

const SPACED = /^[=≠<>≤≥≈∼≡∝∈∉⊂⊆→⇒⟶∪∩×+−±∣]$/;
const INVISIBLE = /[\u2061-\u2064\u200b]|\u0338/g;
const ACCENTS: Record<string, string> = {
  "^": "\u0302",
  ˉ: "\u0304",
  "‾": "\u0304",
  "~": "\u0303",
  "˙": "\u0307",
  "⃗": "\u20d7",
};
/** These need two dimensions. */
const TALL = ["mtable", "munderover", "munder", "mroot", "menclose"];
const STACKED = ["mfrac", "msqrt", "msub", "msup", "msubsup"];

const elementsIn = (node: Element): Element[] =>
  node.children.filter((child: ElementContent): child is Element => child.type === "element");

/** In brackets, unless it reads as one thing without them. */
function grouped(runs: Run[]): Run[] {
  const text = wordsOf(runs.filter(({ script }) => !script));
  const isOne = /^(\p{L}\p{M}*|[\d.,]+|\p{Script=Han}+|[A-Z]+|√?\([^()]*\)|∣[^∣]*∣|√.)$/u.test(text.trim());
  return isOne ? runs : [{ text: "(" }, ...runs, { text: ")" }];
}

/** `isFlat` is for plain text, and for a script within a script. */
function scripted(node: Element, script: "sub" | "super", isFlat: boolean): Run[] {
  const runs = linear(node, true).map((run) => ({ ...run, text: run.text.trim() }));
  if (/^[′°∘]+$/.test(wordsOf(runs))) return [{ text: wordsOf(runs).replace("∘", "°") }];
  if (isFlat) return [{ text: script === "sub" ? "_" : "^" }, ...grouped(runs)];
  return runs.map((run) => ({ ...run, script }));
}

function row(parts: Element[], isFlat: boolean): Run[] {
  const isOperator = (part?: Element) => !part || (part.tagName === "mo" && !/[)\]}]/.test(textOf(part)));
  return parts.flatMap((part, i) => {
    const runs = linear(part, isFlat);
    const text = part.tagName === "mo" ? textOf(part) : "";
    if (SPACED.test(text) && !isOperator(parts[i - 1])) return [{ text: ` ${text} ` }];
    if (text === "," && i < parts.length - 1) return [{ text: ", " }];
    // Beside a factor, a/b would be read in another way.
    const isApart = (other?: Element) =>
      !other || (other.tagName === "mo" && (SPACED.test(textOf(other)) || /[,;]/.test(textOf(other))));
    return part.tagName === "mfrac" && !(isApart(parts[i - 1]) && isApart(parts[i + 1]))
      ? grouped(runs)
      : runs;
  });
}

function linear(node: Element, isFlat: boolean): Run[] {
  const parts = elementsIn(node);
  const [first, second, third] = parts;
  const of = (part: Element) => linear(part, isFlat);
  const joined = (joint: string) => parts.flatMap((part, i) => [{ text: i > 0 ? joint : "" }, ...of(part)]);
  switch (node.tagName) {
    case "annotation":
    case "mphantom":
      return [];
    case "mspace":
      return [{ text: parseFloat(String(node.properties.width)) > 0 ? " " : "" }];
    case "mfrac":
      if (node.properties.linethickness) return joined(" 选 ");
      return [...grouped(of(first)), { text: "/" }, ...grouped(of(second))];
    case "msqrt":
      return [{ text: "√" }, ...grouped(row(parts, isFlat))];
    case "mroot":
      return [...grouped(of(first)), { text: "^(1/" }, ...grouped(of(second)), { text: ")" }];
    case "msub":
    case "munder":
      if (/^[⏟‾_]$/.test(textOf(second))) return grouped(of(first));
      return [...of(first), ...scripted(second, "sub", isFlat)];
    case "mover":
    case "msup": {
      const accent = node.tagName === "mover" && ACCENTS[textOf(second)];
      if (accent) return [{ ...of(first)[0], text: (wordsOf(grouped(of(first))) + accent).normalize() }];
      return [...of(first), ...scripted(second, "super", isFlat)];
    }
    case "msubsup":
    case "munderover":
      return [...of(first), ...scripted(second, "sub", isFlat), ...scripted(third, "super", isFlat)];
    case "mtable":
      return joined("; ");
    case "mtr":
      return joined(" ");
  }
  if (parts.length > 0) return row(parts, isFlat);
  const text = textOf(node).replace("\u2061", " ").replace(INVISIBLE, "");
  const variant = String(node.properties.mathvariant ?? "");
  const italic = node.tagName === "mi" && /^\p{L}$/u.test(text) && (!variant || variant.includes("italic"));
  return [{ text, italic, bold: variant.includes("bold") }];
}

/** With `isFlat`, the runs' texts alone say all of it. */
export function formulaRuns(formula: Element, isFlat = false): Run[] {
  const [math] = findAll(formula, ({ tagName }) => tagName === "math");
  return math ? linear(math, isFlat).filter(({ text }) => text) : [];
}

/** Whether anything in `node` is a formula that would be hard to read on one line. */
export function hasTallFormula(node: Element): boolean {
  const within = (one: Element, names: string[]) => findAll(one, ({ tagName }) => names.includes(tagName));
  const isTall = (part: Element): boolean => {
    const { tagName, properties } = part;
    if (
      TALL.includes(tagName) ||
      properties.linethickness ||
      /script|double|frak/.test(String(properties.mathvariant))
    )
      return true;
    // Most fonts set an accent badly, unless they have the accented letter.
    if (tagName === "mover") return [...wordsOf(linear(part, true))].length > 1;
    if (tagName === "mfrac") return within(part, ["mfrac"]).length > 1;
    return (
      /^msu/.test(tagName) &&
      elementsIn(part)
        .slice(1)
        .some((script) => within(script, STACKED).length > 0)
    );
  };
  return findAll(node, (one) => classesOf(one).includes("katex")).some(
    (one) => findAll(one, isTall).length > 0,
  );
}
