/** Keeps the hidden checks out of what may reach a student: the feedback, and the table's 备注. */
import type { Claim } from "../../../core/host";
import type { Exercise } from "../../lesson/exercises";
import type { Mark } from "./marker";
import type { Results } from "./results";

const WITHHELD = "内容不公开";

/** Its text, what it expected, its hint and any error may each give its inputs away. */
function maskClaim({ holds, otherwise, points }: Claim): Claim {
  const threw = otherwise?.includes("运行时却出了错");
  return {
    text: "",
    holds,
    points,
    otherwise: threw ? `运行时却出了错（隐藏的检查，${WITHHELD}）。` : undefined,
  };
}

function maskMark({ checks }: Exercise, mark: Mark): Mark {
  const error = { ename: "隐藏的检查", evalue: WITHHELD, traceback: [] };
  return {
    ...mark,
    checks: mark.checks.map((check, i) =>
      checks[i].hiddenAs ? { claims: check.claims.map(maskClaim), error: check.error && error } : check,
    ),
  };
}

const mapValues = <V>(map: Map<Exercise, V>, change: (exercise: Exercise, value: V) => V) =>
  new Map([...map].map(([exercise, value]) => [exercise, change(exercise, value)]));

/** The same results, but of a hidden check only whether it held. */
export function withoutHidden(results: Results): Results {
  return {
    ...results,
    expected: mapValues(results.expected, ({ checks }, cells) =>
      cells.map((claims, i) => (checks[i].hiddenAs ? claims.map(maskClaim) : claims)),
    ),
    rows: results.rows.map((row) => ({ ...row, marks: mapValues(row.marks, maskMark) })),
  };
}

/** A claim's text. A hidden one is numbered within its exercise, alike for the student and the instructor. */
export function claimName(
  { expected }: Results,
  exercise: Exercise,
  cell: number,
  index: number,
  text: string,
): string {
  if (!exercise.checks[cell].hiddenAs) return text;
  const above = expected.get(exercise)!.filter((_, i) => i < cell && exercise.checks[i].hiddenAs);
  return `隐藏的检查 ${above.flat().length + index + 1}${text && `：${text}`}`;
}
