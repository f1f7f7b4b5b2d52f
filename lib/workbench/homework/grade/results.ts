/** A marked class, as the table and the pages both need it. */
import { type Claim, pointsOf } from "../../../core/host";
import type { Failure } from "../../cell/report";
import type { Exercise } from "../../lesson/exercises";
import type { Lesson } from "../../lesson/lesson";
import { handNotes, openIn } from "../hand/answers";
import type { Standing } from "../hand/marks";
import type { Mark } from "./marker";
import { MEMORY_MB } from "./sandbox";
import type { SetAside, Submission } from "./submissions";

export interface Marked extends Submission {
  marks: Map<Exercise, Mark>;
  /** For each question that a person marks. It is set once the row's student is known. */
  hand?: Map<Exercise, Standing>;
}

export interface Results {
  lesson: Lesson;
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
};

const brief = ({ ename, evalue }: Failure): string =>
  `${ename}: ${evalue}`.replace(/\s+/g, " ").slice(0, 100);

/** What kept an answer from being checked to the end, if anything did. */
export function troubleOf({ cut, error, checks }: Mark): string | undefined {
  if (error) return `${error.ename === "SyntaxError" ? "语法错误" : "运行出错"}（${brief(error)}）`;
  if (cut) return CUTS[cut];
  const inCheck = checks.find((check) => check.error)?.error;
  if (inCheck) return `检查时出错（${brief(inCheck)}）`;
  // checkAnswer turns an error into a ✗.
  const thrown = checks
    .flatMap(({ claims }) => claims)
    .find(({ otherwise }) => otherwise?.includes("运行时却出了错"));
  return (
    thrown && `检查时出错（${/运行时却出了错（([^]*?)）。/.exec(thrown.otherwise!)?.[1].slice(0, 100)}）`
  );
}

function remarksOn(mark: Mark): string[] {
  const { endless, borrowed } = mark;
  return [
    troubleOf(mark) ?? [],
    endless.map((code) => `另一格里的“${code}”没有结束，已经跳过`),
    borrowed.length > 0 ? `题目要求自己实现，答案调用了库里的 ${borrowed.join("、")}，没有扣分，请复核` : [],
  ].flat();
}

export function notesOf({ remarks, notes, marks, hand }: Marked): string[] {
  return [
    ...handNotes(hand),
    ...remarks,
    ...notes,
    ...[...marks].flatMap(([{ name }, mark]) => remarksOn(mark).map((remark) => `${name}：${remark}`)),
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

/** How far the marking by hand has got, if the homework has any. */
export function handTallyOf({ exercises, rows }: Results): string {
  if (exercises.every(({ handPoints }) => !handPoints)) return "";
  const open = rows.flatMap(({ hand }) => openIn(hand).map(([, { state }]) => state));
  if (open.length === 0) return "人工批改已经完成，都计入了总分。";
  const counts = Object.entries({ unmarked: "待批", disputed: "有分歧", changed: "待复核" })
    .filter(([state]) => open.some((one) => one === state))
    .map(([state, words]) => `${open.filter((one) => one === state).length} 处${words}`);
  return `${rows.filter((row) => !isFinal(row)).length} 份作业的总分未定：人工批改还有 ${counts.join("，")}。`;
}

export function isFinal({ hand }: Marked): boolean {
  return openIn(hand).length === 0;
}

const sum = (points: number[]): number => Number(points.reduce((a, b) => a + b, 0).toFixed(6));

/** Of the checks and the questions marked by hand together. */
export function fullMarksOf(results: Results): number {
  return sum([worthOf(results), ...results.exercises.map(({ handPoints = 0 }) => handPoints)]);
}

/** Of the checks alone. */
export function worthOf({ expected }: Results, exercise?: Exercise): number {
  return pointsOf((exercise ? (expected.get(exercise) ?? []) : [...expected.values()].flat()).flat());
}

export function totalOf({ marks, hand }: Marked): number {
  return sum([...marks.values(), ...(hand?.values() ?? [])].map(({ points = 0 }) => points));
}
