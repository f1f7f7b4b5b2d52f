/** The parts of a submission that a person marks, and what the table says of their marks. */
import type { Exercise } from "../../lesson/exercises";
import { digestOf } from "../../system/saving";
import type { Submission } from "../grade/submissions";
import {
  type HandMark,
  isSettled,
  marksFor,
  scoresText,
  type SheetAnswer,
  type Standing,
  standingOf,
} from "./marks";

const digest = (text: string): string => digestOf(text).slice(0, 16);
const squeezed = (text: string): string => text.normalize("NFKC").replace(/\s/g, "").toUpperCase();

const questionsOf = ({ isMarkable }: Submission, homework: Exercise[]): Exercise[] =>
  homework.filter(({ handPoints }) => isMarkable && handPoints !== undefined);

/** A student who leaves the box empty may have answered in the code's comments. */
function wordsIn(code = "", { answer }: Exercise): string {
  const isOwn = (line: string) => !answer!.source.includes(line.replace(/^.*?\/\//, "").trim());
  return code
    .split("\n")
    .filter((line) => /\p{sc=Han}/u.test(line) && isOwn(line))
    .join("\n");
}

export function answerOf(row: Submission, exercise: Exercise): SheetAnswer {
  const text = exercise.writtenBelow && (row.written.get(exercise) ?? "");
  const code = row.answers.get(exercise);
  // Code that has checks is shown beside the words, but has its own points.
  const parts = exercise.checks.length === 0 ? [text, code] : [text || wordsIn(code, exercise)];
  const marked = parts.filter(Boolean).join(" ");
  const isBlank = marked === "";
  const subject = {
    question: exercise.id,
    outOf: exercise.handPoints!,
    number: squeezed(row.number),
    name: squeezed(row.name),
    answer: digest(marked.replace(/\s+/g, " ")),
    // Untouched notebooks are all the same, whoever hands them in.
    file: digest(`${row.digest}${isBlank ? row.file : ""}`),
  };
  return { subject, who: `${row.name} ${row.number}`.trim() || row.file, isBlank, text, code };
}

export function standingsOf(
  row: Submission,
  homework: Exercise[],
  marks: HandMark[],
): Map<Exercise, Standing> {
  return new Map(
    questionsOf(row, homework).map((exercise) => {
      const { subject, isBlank } = answerOf(row, exercise);
      return [exercise, standingOf(subject, isBlank, marks)];
    }),
  );
}

/** Tells of the marks that are for no answer in this class, if there are any. */
export function strayMarks(marks: HandMark[], rows: Submission[], homework: Exercise[]): string | undefined {
  const subjects = rows.flatMap((row) => questionsOf(row, homework).map((one) => answerOf(row, one).subject));
  const placed = new Set(subjects.flatMap((subject) => marksFor(subject, marks)));
  const strays = marks.filter((mark) => !placed.has(mark));
  if (strays.length === 0) return undefined;
  const who = [...new Set(strays.map(({ name, number }) => `${name} ${number}`.trim() || "没有署名的"))];
  return `${strays.length} 条批改找不到对应的作业（${who.slice(0, 5).join("、")}${who.length > 5 ? " 等" : ""}），可能是别的班的。它们留在记录里，没有计分。`;
}

/** The questions that keep a 总分 from being final. One that is worth nothing never does. */
export function openIn(hand: Map<Exercise, Standing> = new Map()): [Exercise, Standing][] {
  return [...hand].filter(([{ handPoints }, standing]) => handPoints !== 0 && !isSettled(standing));
}

/** The 备注 of a 总分 that is not final. */
export function handNotes(hand?: Map<Exercise, Standing>): string[] {
  const open = openIn(hand).map(([{ name, handPoints }, { state, points, marks }]) => {
    if (state === "unmarked") return `${name} 待人工批改`;
    if (state === "disputed") return `${name} 有分歧（${scoresText(marks)}）`;
    if (marks[0].outOf !== handPoints)
      return `${name} 的满分在批改后改过，请重新给分（原来是${scoresText(marks)}，满分 ${marks[0].outOf}）`;
    return `${name} 的答案在批改后改过，请复核（${points === undefined ? "原来是" : "暂按"}${scoresText(marks)}）`;
  });
  return open.length > 0 ? [`总分未定：${open.join("，")}`] : [];
}
