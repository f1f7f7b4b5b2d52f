import { toHalfWidth } from "../../core/column-names";

export type DecimalMark = "." | ",";

const PLAIN = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;
const FORMS = {
  ".": /^(?:\d+|[1-9]\d{0,2}(?:[,' ]\d{3})+|(?=\.\d))(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ",": /^(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i,
};
const CURRENCY = /[¥￥$€£元]/;

/** Digits that a number would not keep: 007, or the 18 of an identity card. */
export function looksLikeId(text: string): boolean {
  return /^(?:0\d+|-?\d{16,}|\d{17}x)$/i.test(toHalfWidth(text));
}

/** True for a number as a program writes it. */
export function isPlainNumber(text: string): boolean {
  return PLAIN.test(text);
}

/** The currency sign or percent sign in `text`, if it has one. */
export function unitOf(text: string): string | undefined {
  return (CURRENCY.exec(text) ?? /[%％]/.exec(text))?.[0].replace(/[￥元]/, "¥").replace("％", "%");
}

/** The number that `text` spells, such as 1,280.5, ３６, −2, (2.5), ¥36 or 12%; otherwise undefined. */
export function readNumber(text: string, decimal: DecimalMark): number | undefined {
  if (PLAIN.test(text) && (decimal === "." || !text.includes("."))) return Number(text);
  if (text.length > 40 || looksLikeId(text)) return undefined;
  let rest = toHalfWidth(text).replace(/\s/g, " ").replace("−", "-").replace("’", "'");
  rest = rest.replace(/^(-?)[¥￥$€£] ?| ?[€元]$/, "$1");
  const negative = /^-(.+)$|^\((.+)\)$|^(.+)-$/.exec(rest);
  rest = negative ? (negative[1] ?? negative[2] ?? negative[3]) : rest.replace(/^\+/, "");
  const percent = rest.endsWith("%");
  if (percent) rest = rest.slice(0, -1).trimEnd();
  if (!FORMS[decimal].test(rest)) return undefined;
  const digits = rest.replace(decimal === "." ? /[,' ]/g : /[.' ]/g, "").replace(",", ".");
  const value = Number(percent ? `${digits}e-2` : digits);
  // A code such as 12E345 is no number.
  return Number.isFinite(value) ? (negative ? -value : value) : undefined;
}

/** The decimal mark that `text` proves (1280,5), or "either" where the two give different numbers (1,280). */
export function markOf(text: string): DecimalMark | "either" | undefined {
  if (!/[.,．，]/.test(text)) return undefined;
  const [point, comma] = [readNumber(text, "."), readNumber(text, ",")];
  if (point === undefined) return comma === undefined ? undefined : ",";
  return comma === undefined ? "." : "either";
}
