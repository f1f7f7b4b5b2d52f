import { describe } from "../../core/errors";
import { quote } from "../../core/question";
import { type RawCell, spreadSample } from "./grid";
import { addedFor } from "./missing";
import { looksLikeId } from "./numbers";
import type { Source } from "./source";

/** One column on its way from what the file holds to one type. */
export interface Column {
  name: string;
  /** Its cells that are written as text and are not missing. */
  texts: string[];
  /** Those that the file itself holds as numbers, and how many it holds as true or false. */
  numbers: number[];
  booleans: number;
  /** The sheet formats it as lengths of time. */
  isDuration: boolean;
  lineOf(cell: RawCell): number;
}

export type Convert = (cell: string | number | boolean) => RawCell;

const KINDS = { number: "数字", date: "日期", duration: "时长" };

/** False if a glance shows that most of the column is not of a kind, which spares testing all of a long one. */
export function mayFit({ texts, numbers }: Column, fits: (text: string) => boolean): boolean {
  const sample = spreadSample(texts, 400);
  return numbers.length >= texts.length / 4 || sample.filter(fits).length >= sample.length / 4;
}

/**
 * True if no text is `odd` for its kind. Otherwise the column stays text and, if most of it is of the kind, the
 * user is told which value is in the way.
 */
export function noneIsOdd(source: Source, column: Column, kind: keyof typeof KINDS, odd: string[]): boolean {
  const { name, texts, numbers, lineOf } = column;
  const total = texts.length + (kind === "number" ? numbers.length : 0);
  if (odd.length === 0 || odd.length > total / 2) return odd.length === 0;
  // Beside 105, 007 is an ID as well. Beside 10.5 it is a slip.
  const hasFractions = (): boolean =>
    !numbers.every(Number.isInteger) || texts.some((text) => /^\d+\.\d+$/.test(text));
  if (odd.some(looksLikeId) && !(kind === "number" && hasFractions())) return false;

  // Asked which words are missing values, the user has said that none is.
  const added = addedFor(source.options.missing, name);
  if (added?.length === 0) return false;

  const [value, line] = [odd[0], lineOf(odd[0])];
  // Grades such as 1, 2, 3+ are fine as text. A quantity is not: each of its values would be a class.
  const isQuantity =
    kind !== "number" || new Set([...spreadSample(texts, 400), ...spreadSample(numbers, 400)]).size > 20;
  const isStray = odd.length === 1 || odd.length <= total / 20 || (isQuantity && new Set(odd).size <= 5);
  const words = [...new Set(odd)];
  const fault = looksLikeId(value) ? "写得像编号，不像数量" : `不是${KINDS[kind]}`;
  source.notice(isStray ? "stray-value" : "mixed-column", {
    text: `${quote(name)}列的 ${total} 个值中有 ${odd.length} 个${fault}，整列只好当作文字。如果是写错了，请在文件里改正。`,
    example: `那里写着${words.slice(0, 5).map(quote).join("、")}${words.length > 5 ? `等 ${words.length} 种写法` : ""}。`,
    ...(isStray && {
      question: {
        option: "missing",
        about: name,
        text: `${quote(name)}列有 ${odd.length} 个值${fault}，应当怎样读？`,
        choices: [
          { label: "当作缺失值", value: [...(added ?? []), ...words] },
          { label: "这一列本来就是文字", value: [] },
        ],
      },
    }),
    message:
      `"${name}" stays text, because ${describe(value)} is not a ${kind} (${odd.length} of ${total} values). ` +
      `Correct it, or pass { missing: [${describe(value)}] }, { skipLines: [${line}] } or { asText: ["${name}"] }.`,
    column: name,
    line,
    value,
    affectsVerdict: isStray,
  });
  return false;
}
