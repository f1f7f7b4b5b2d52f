/** The words that head a row of totals or means, and what such a row would have to hold. */
import { mean, quantile, sum } from "../../core/statistics";
import { isBlank, isValue, type RawCell } from "./grid";
import { isMissingAmongValues } from "./missing";

/** The figures that a label may stand for, given the numbers of a column. */
export type Statistic = (values: number[]) => number[];

export const total: Statistic = (values) => [sum(values)];
export const average: Statistic = (values) => [mean(values)];
const spread: Statistic = (values) => {
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  return [values.length, values.length - 1].flatMap((n) => [squares / n, Math.sqrt(squares / n)]);
};

const LABELS: [RegExp, Statistic][] = [
  [/[合总小共累總][计計]|汇总|总[和额数分]|求和|\b(sub-?)?totals?$|^(sub)?total\b|^(sum|all)$/i, total],
  [/平均|均[值分]|^(mean|average|avg)\b/i, average],
  [/^最[大高]|^max(imum)?$/i, (values) => [quantile(values, 1)]],
  [/^最[小低]|^min(imum)?$/i, (values) => [quantile(values, 0)]],
  [/^中位|^median$/i, (values) => [quantile(values, 0.5)]],
  [/^(标准差|方差|std|stdev|sd|variance|standard deviation)$/i, spread],
  [/^(计数|个数|人数|样本[数量]|count)$/i, (values) => [values.length]],
  [/^((及格|合格|优秀|通过)(率|人数)|占比|比例|百分比)$/, () => []],
];
/** These are never the name of a person, a firm or a grade. */
const CERTAIN =
  /^([合总小總][计計]|grand totals?|sub-?totals?|平均[值数分]?|均值|最[大小]值|最[高低]分|中位数|标准差)$/i;
/** These may be, but they say nothing more. */
const PLAIN = /^(汇总|totals?|sum|mean|average|avg\.?)$/i;

export interface Label {
  column: number;
  statistic: Statistic;
  strength: "certain" | "plain" | "weak";
  /** 小计, 华东 汇总, East Total: it may sum up only some of the rows. */
  isPartial: boolean;
}

export function isWord(cell: RawCell): cell is string {
  return typeof cell === "string" && !isBlank(cell) && !isMissingAmongValues(cell.trim()) && !isValue(cell);
}

/** A quick test that a row with a subtotal passes. */
export function mentionsTotal(cell: RawCell): boolean {
  return typeof cell === "string" && cell.length <= 30 && /[计計]|汇总|total/i.test(cell);
}

export function labelOf(row: RawCell[]): Label | undefined {
  for (const [column, cell] of row.entries()) {
    if (!isWord(cell) || cell.length > 30) continue;
    // Without a remark in brackets, a colon, or the spaces in 合 计.
    const word = cell.replace(/[(（].*[)）]|[:：]|\s(?![a-z])/gi, "").trim();
    const statistic = LABELS.find(([pattern]) => pattern.test(word))?.[1];
    if (!statistic) continue;
    const strength = CERTAIN.test(word) ? "certain" : PLAIN.test(word) ? "plain" : "weak";
    return { column, statistic, strength, isPartial: /小[计計]|\bsub|.汇总|(?<!grand) totals?$/i.test(word) };
  }
  return undefined;
}
