/** Figures in words, so that a sentence stays true and grammatical whichever way a result falls. */
import { describe, InputError } from "../core/errors";
import { checkInteger, checkOptions } from "../core/options";
import { isMissing, MISSING, numberWriter } from "./format";

function checkNumber(where: string, name: string, value: unknown): asserts value is number {
  if (typeof value !== "number") throw new InputError(where, `${name} is ${describe(value)}. Use a number.`);
}

/**
 * A difference or spread of shares, in percentage points. For one that may have either sign, use `gapInWords`.
 *
 * @example
 * points(0.0372); // "3.7 个百分点"
 * points(0.1, 0); // "10 个百分点"
 */
export function points(share: number | undefined, digits = 1): string {
  checkInteger("points", "digits", digits, 0, 20);
  if (isMissing(share)) return MISSING;
  checkNumber("points", "the share", share);
  return `${numberWriter("points", `.${digits}f`)(100 * share)} 个百分点`;
}

export interface GapOptions {
  /** What is compared with: gives 比…高, 比…低 or 与…持平. */
  than?: string;
  /** For above, below and level. Default `["高", "低", "持平"]`; the third may be left out. */
  words?: readonly string[];
  /** For a gap that is no difference of shares, such as "ppm" or "朵". It may be empty. */
  unit?: string;
  /** Default 1. A gap that rounds to zero is level. */
  digits?: number;
}

/**
 * A signed difference in words: the sign chooses the word, and the figure is never negative or zero.
 *
 * @example
 * gapInWords(0.037); // "高 3.7 个百分点"
 * gapInWords(-0.005, { than: "基线" }); // "比基线低 0.5 个百分点"
 * gapInWords(0.0002, { than: "基线" }); // "与基线持平"
 * gapInWords(-8.2, { words: ["上升", "下降", "不变"], unit: "ppm" }); // "下降 8.2 ppm"
 */
export function gapInWords(gap: number | undefined, options: GapOptions = {}): string {
  checkOptions("gapInWords", options, ["than", "words", "unit", "digits"]);
  const { than, words = ["高", "低"], unit, digits = 1 } = options;
  checkInteger("gapInWords", "digits", digits, 0, 20);
  if (!Array.isArray(words) || words.length < 2) {
    throw new InputError("gapInWords", `words is ${describe(words)}. Give at least two, as ["多", "少"].`);
  }
  if (isMissing(gap)) return "无法比较";
  checkNumber("gapInWords", "the gap", gap);

  const [above, below, level = "持平"] = words;
  // Chinese text leaves a space on either side of a Latin word or a figure.
  const other = String(than).replace(/^(?=[!-~])|(?<=[!-~])$/g, " ");
  const size = Math.abs(unit === undefined ? 100 * gap : gap).toFixed(digits);
  if (Number(size) === 0) return than === undefined ? level : `与${other}${level}`;
  const inWords = `${gap > 0 ? above : below} ${size} ${unit ?? "个百分点"}`.trimEnd();
  return than === undefined ? inWords : `比${other}${inWords}`;
}

/**
 * A ratio, to follow 是……的. Chinese says 倍 only of a ratio of one or more, so a smaller one is a percentage.
 *
 * @example
 * ratioInWords(2.34); // "2.3 倍"
 * ratioInWords(0.45); // "45%"
 */
export function ratioInWords(ratio: number | undefined): string {
  if (isMissing(ratio)) return MISSING;
  checkNumber("ratioInWords", "the ratio", ratio);
  if (!Number.isFinite(ratio)) return MISSING;
  if (ratio < 0.995) return numberWriter("ratioInWords", ".0%")(ratio);
  return `${ratio.toFixed(ratio < 9.95 ? 1 : 0)} 倍`;
}
