/** A marked class, as the table and the pages both need it. */
import { type Claim, pointsOf } from "../../../core/host";
import type { Failure } from "../../cell/report";
import type { Exercise } from "../../lesson/exercises";
import type { Mark } from "./marker";
import { MEMORY_MB } from "./sandbox";
import type { Submission } from "./submissions";

export interface Marked extends Submission {
  marks: Map<Exercise, Mark>;
}

export interface Results {
  title: string;
  exercises: Exercise[];
  /** For each exercise that has checks, the claims of each check cell. */
  expected: Map<Exercise, Claim[][]>;
  rows: Marked[];
  /** The files that are no notebooks. */
  others: string[];
}

const CUTS = {
  time: "运行超时，可能有死循环",
  memory: `占用的内存超过 ${MEMORY_MB} MB`,
  crash: "运行时崩溃，可能是内存耗尽",
  skipped: "",
};

const brief = ({ ename, evalue }: Failure): string =>
  `${ename}: ${evalue}`.replace(/\s+/g, " ").slice(0, 100);

/** What kept an answer from being checked to the end, if anything did. */
export function troubleOf({ cut, error, checks }: Mark): string | undefined {
  if (error) return `${error.ename === "SyntaxError" ? "语法错误" : "运行出错"}（${brief(error)}）`;
  if (cut) return CUTS[cut];
  const inCheck = checks.find((check) => check.error)?.error;
  if (inCheck) return `检查时出错（${brief(inCheck)}）`;
  // checkAnswer turns an error into a ✗. A name that is missing may be in a cell that was not taken.
  const thrown = checks
    .flatMap(({ claims }) => claims)
    .find(({ otherwise }) => otherwise?.includes("运行时却出了错"));
  return (
    thrown && `检查时出错（${/运行时却出了错（([^]*?)）。/.exec(thrown.otherwise!)?.[1].slice(0, 100)}）`
  );
}

export function notesOf({ notes, marks }: Marked): string[] {
  return [
    ...notes,
    ...[...marks].flatMap(([{ name }, mark]) => (troubleOf(mark) ? `${name}：${troubleOf(mark)}` : [])),
  ];
}

export function worthOf({ expected }: Results, exercise?: Exercise): number {
  return pointsOf((exercise ? (expected.get(exercise) ?? []) : [...expected.values()].flat()).flat());
}

export function totalOf({ marks }: Marked): number {
  return Number([...marks.values()].reduce((sum, { points }) => sum + points, 0).toFixed(6));
}
