/** Finds rows that sum up other rows. A word proves little (Total is a company), so the arithmetic is checked. */
import { isBlank, type NamedGrid, type RawCell } from "./grid";
import type { Source } from "./source";
import { Checker } from "./summary-check";
import { average, isWord, type Label, labelOf, mentionsTotal, total } from "./summary-labels";

/** With fewer rows than this, a row may well equal their sum or mean by chance. */
const ENOUGH_ROWS = 5;
const MAX_CLOSING_ROWS = 10;

/** A summary is left out. A row in doubt stays, with a notice. */
type Finding = "summary" | "doubt" | undefined;

/** True if the row has a word, other than its label or one such as 共12人, as a row of data would. */
const hasOtherWords = (row: RawCell[], label?: Label): boolean =>
  row.some((cell, j) => j !== label?.column && isWord(cell) && !/^(共|n *=)? *\d+ *\p{L}*$/iu.test(cell));

/** 全国, or no label at all. */
function judgeUnlabelled(checker: Checker, row: RawCell[], data: RawCell[][]): Finding {
  if (data.length < ENOUGH_ROWS || !checker.towers(row, data)) return undefined;
  const { agree, of } = checker.compare(row, data, total);
  if (agree === 0 || agree < of / 2) return undefined;
  const lacksCells = row.some((cell, j) => isBlank(cell) && data.every((other) => !isBlank(other[j])));
  const isBare = lacksCells && !hasOtherWords(row) && agree === of;
  return isBare || (agree >= 2 && data.length >= 2 * ENOUGH_ROWS) ? "summary" : "doubt";
}

/** Judges a row at the top or bottom of the table. `inCompany`: it comes straight after a summary. */
function judge(checker: Checker, row: RawCell[], data: RawCell[][], inCompany = false): Finding {
  const label = labelOf(row);
  if (!label) return judgeUnlabelled(checker, row, data);
  const { column, statistic, strength } = label;
  // Where other rows have the same word, it is a value like any other.
  if (data.length < 2 || data.some((other) => other[column] === row[column])) return undefined;
  const { agree, of } = checker.compare(row, data, statistic);
  const isBare = !hasOtherWords(row, label);
  if (isBare && inCompany) return "summary";

  if (statistic === total) {
    const towers = checker.towers(row, data);
    if (agree > 0 && (isBare || agree >= of / 2) && (towers || strength !== "weak")) return "summary";
    if (!isBare || strength === "weak") return undefined;
    return strength === "certain" || of === 0 || towers ? "summary" : "doubt";
  }
  if (!isBare) return undefined;
  const agrees = of > 0 && agree >= (2 / 3) * of;
  if (strength === "certain") return agrees || of === 0 ? "summary" : "doubt";
  if (!agrees) return undefined;
  // Max may have the best marks, and Average be a grade.
  return statistic === average && data.length >= ENOUGH_ROWS && (strength === "plain" || agree >= 3)
    ? "summary"
    : "doubt";
}

/** Labelled rows, from `start` up to `end`, that add up the rows just above them, or just below. */
async function findSubtotals(
  source: Source,
  checker: Checker,
  rows: RawCell[][],
  start: number,
  end: number,
): Promise<Map<number, Finding>> {
  const labelled: number[] = [];
  await source.each(rows, (row, i) => {
    if (i >= start && i < end && row.some(mentionsTotal) && labelOf(row)?.statistic === total)
      labelled.push(i);
  });
  const addsUp: number[] = [];
  let isProven = false;
  await source.each(labelled, (i, k) => {
    const runs = [
      rows.slice(k > 0 ? labelled[k - 1] + 1 : start, i),
      rows.slice(i + 1, labelled[k + 1] ?? end),
    ];
    const run = runs.find((others) => {
      const { agree, of } = checker.compare(rows[i], others, total);
      return agree > 0 && agree >= of / 2;
    });
    if (run) addsUp.push(i);
    // The subtotal of one row only repeats it, and needs others to vouch for it.
    if (run && checker.towers(rows[i], run)) isProven = true;
  });
  const findings = new Map<number, Finding>();
  for (const i of labelled) if (labelOf(rows[i])!.strength === "certain") findings.set(i, "doubt");
  if (isProven && addsUp.length > labelled.length / 2) for (const i of addsUp) findings.set(i, "summary");
  return findings;
}

const isOfAll = (row: RawCell[]): boolean => labelOf(row)?.isPartial === false;

/** Where the closing rows start: at the labels at the bottom, or at a proven summary a little above them. */
function startOfClosing(checker: Checker, rows: RawCell[][], end: number): number {
  const earliest = Math.max(2, end - MAX_CLOSING_ROWS);
  let start = end;
  while (start > earliest && isOfAll(rows[start - 1])) start--;
  for (let i = start - 1; i >= Math.max(ENOUGH_ROWS, earliest); i--) {
    if (!isOfAll(rows[i])) continue;
    const above = rows.slice(0, i);
    const { agree } = checker.compare(rows[i], above, labelOf(rows[i])!.statistic);
    if (agree > 0 && judge(checker, rows[i], above) === "summary") start = i;
  }
  return start;
}

/** The positions of the rows that are summaries, and of those that may be. Only rows before `end` count. */
export async function findSummaries(
  source: Source,
  grid: NamedGrid,
  end: number,
): Promise<Record<"summary" | "doubt", number[]>> {
  const found = { summary: [] as number[], doubt: [] as number[] };
  if (grid.names.length < 2 || end < 3) return found;
  const { rows } = grid;
  const checker = new Checker(source, grid);
  const closing = startOfClosing(checker, rows, end);
  const findings = await findSubtotals(source, checker, rows, isOfAll(rows[0]) ? 1 : 0, closing);
  const isSummary = (i: number): boolean => findings.get(i) === "summary";
  const dataIn = (from: number, to: number): RawCell[][] =>
    rows.slice(from, to).filter((_, k) => !isSummary(from + k));

  if (!isSummary(0)) findings.set(0, judge(checker, rows[0], dataIn(1, closing)) ?? findings.get(0));
  for (let i = Math.min(closing, end - 1); i < end; i++) {
    await source.pause();
    if (isSummary(i)) continue;
    const inCompany = i > closing && isSummary(i - 1);
    // What follows the totals under a label that we do not know is seldom data.
    findings.set(
      i,
      judge(checker, rows[i], dataIn(0, i), inCompany) ?? (inCompany ? "doubt" : findings.get(i)),
    );
  }
  // A label whose formulas have no stored value has nothing to check, but the summary below vouches for it.
  for (let i = end - 2; i >= closing; i--) {
    const isOnlyLabel =
      rows[i].filter((cell) => !isBlank(cell)).length === 1 && labelOf(rows[i])?.statistic === total;
    if (isOnlyLabel && isSummary(i + 1)) findings.set(i, "summary");
  }
  for (const [i, finding] of [...findings].sort(([a], [b]) => a - b)) if (finding) found[finding].push(i);
  return found;
}
