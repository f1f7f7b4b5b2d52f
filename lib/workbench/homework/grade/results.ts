/** A marked class, as the table and the pages both need it. */
import { type Claim, pointsOf } from "../../../core/host";
import type { Failure } from "../../cell/report";
import type { Exercise } from "../../lesson/exercises";
import type { Mark } from "./marker";
import { MEMORY_MB } from "./sandbox";
import type { SetAside, Submission } from "./submissions";

export interface Marked extends Submission {
  marks: Map<Exercise, Mark>;
}

export interface Results {
  title: string;
  exercises: Exercise[];
  /** For each exercise that has checks, the claims of each check cell. */
  expected: Map<Exercise, Claim[][]>;
  /** The table's rows. One for a student on the roster who has no work to show has an empty `file`. */
  rows: Marked[];
  /** The files that have no row. */
  setAside: SetAside[];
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

export function notesOf({ remarks, notes, marks }: Marked): string[] {
  return [
    ...remarks,
    ...notes,
    ...[...marks].flatMap(([{ name }, mark]) => (troubleOf(mark) ? `${name}：${troubleOf(mark)}` : [])),
  ];
}

/** Accounts for every file. */
export function tallyOf({ rows, setAside }: Results): string {
  const files = rows.filter(({ file }) => file).length;
  const marked = rows.filter(({ isMarkable }) => isMarkable).length;
  const absent = rows.filter(({ remarks }) => remarks[0] === "未交").length;
  const open = rows.length - files - absent;
  return [
    `收到 ${files + setAside.length} 个文件：批改了 ${marked} 份，${files - marked} 个无法批改，${setAside.length} 个不是作业。`,
    rows.length > files ? `名单上 ${absent} 人未交，${open} 人待核对。` : "",
  ].join("");
}

export function worthOf({ expected }: Results, exercise?: Exercise): number {
  return pointsOf((exercise ? (expected.get(exercise) ?? []) : [...expected.values()].flat()).flat());
}

export function totalOf({ marks }: Marked): number {
  return Number([...marks.values()].reduce((sum, { points }) => sum + points, 0).toFixed(6));
}
