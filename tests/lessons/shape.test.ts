import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { range, sum } from "../../lib/core/statistics";
import { type Cell, type Notebook } from "../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { hasTag } from "../support/notebooks";
import { findNote } from "./changes";
import { lessons } from "./check-lesson";
import { patternsIn, type QuizForm, quizzesOf } from "./quizzes";
import { findShapeProblems } from "./shape";

const read = (name: string) => readNotebook(path.join(packageRoot, name));

for (const name of lessons) {
  test(`${name} has the shape of a lesson`, () => expect(findShapeProblems(read(name))).toEqual([]));
}

const untag = (lesson: Notebook, tag: string) => {
  for (const { metadata } of lesson.cells) metadata.tags = metadata.tags?.filter((one) => one !== tag);
};
const rewrite = ({ cells }: Notebook, from: string, to: string) => {
  for (const cell of cells) cell.source = cell.source.replace(from, to);
};
const tagged = (lesson: Notebook, tag: string): Cell => lesson.cells.find((cell) => hasTag(cell, tag))!;

test.each<[RegExp, (lesson: Notebook) => unknown]>([
  [/lines of code in sight/, (lesson) => untag(lesson, "figure")],
  [/next result is not veiled/, (lesson) => untag(lesson, "veiled")],
  [/fewer than two changes/, (lesson) => delete findNote(lesson)!.metadata.evalbook],
  [
    /12.34, which nothing checks/,
    (l) => (findNote(l)!.source = findNote(l)!.source.replace("` | ", "$&12.34%")),
  ],
  [/more than a plain constant/, (lesson) => (tagged(lesson, "parameters").source += "\nconst A = f();")],
  [/needs byTreeSeed from/, (lesson) => (tagged(lesson, "solution").source = "byTreeSeed")],
  [/needs a visible and a hidden check/, (lesson) => untag(lesson, "teacher")],
  [/fewer than two exercises with checks/, (lesson) => untag(lesson, "check")],
  [/A quiz is not tagged figure/, (lesson) => untag(lesson, "figure")],
  [/needs a python block/, (lesson) => (tagged(lesson, "python").source = "print(1)")],
  [/no 先猜一猜 before the imports/, (lesson) => rewrite(lesson, "先猜一猜", "想一想")],
  [/not a projected title/, (lesson) => lesson.cells.shift()],
  [/neither skipped nor projected/, (lesson) => delete tagged(lesson, "python").metadata.slideshow],
  [/the teacher's, but is on a slide/, (lesson) => delete tagged(lesson, "solution").metadata.slideshow],
  [/练习 4 has no tag points:N/, (lesson) => untag(lesson, "points:4")],
  [/worth 4, but its 评分标准 adds up to 5/, (lesson) => rewrite(lesson, "- 2 分", "- 3 分")],
  [/names a 讲义/, (lesson) => rewrite(lesson, "旧资料", "讲义")],
  [/no Python cell/, (lesson) => untag(lesson, "python")],
  [/left out, with no needs:lesson8/, (lesson) => rewrite(lesson, "needs:lesson8", "needs:lesson9")],
  [/left out, with no needs:1/, (lesson) => untag(lesson, "foundation")],
  [/says 前两课/, (lesson) => rewrite(lesson, "**合成**的瓜田", "前两课的瓜田")],
  [/needs:9, which names nothing/, (lesson) => rewrite(lesson, "needs:5", "needs:9")],
  [/no "第 5 节 N 分钟"/, (lesson) => rewrite(lesson, "第 5 节 4 分钟", "4 分钟")],
])("a spoilt lesson is caught: %s", (problem, spoil) => {
  const lesson = read("notebooks/02-k-fold.ipynb");
  spoil(lesson);
  expect(findShapeProblems(lesson).join("\n")).toMatch(problem);
});

test.each(fs.readdirSync(path.join(packageRoot, "notebooks/courses")))(
  "each period of %s adds up",
  (name) => {
    const { timetable } = JSON.parse(
      fs.readFileSync(path.join(packageRoot, "notebooks/courses", name), "utf8"),
    );
    const periods = (timetable as string[]).filter((line) => /^第 \d+ 节课/.test(line));
    const minutes = periods.map((line) => sum(line.match(/\d+(?= 分钟)/g)!.map(Number)));
    expect(new Set(minutes)).toEqual(new Set([45]));
  },
);

const quizzes = lessons.map(read).flatMap(quizzesOf);

test("the course's quizzes cannot be passed by their form", () => expect(patternsIn(quizzes)).toEqual([]));

const FAIR: QuizForm[] = range(48).map((i) => ({
  question: String.fromCodePoint(...range(12).map((j) => 0x4e00 + 12 * i + j)),
  options: range(4).map((j) => "字".repeat(3 + ((j + Math.floor(i / 4)) % 4))),
  answer: i % 4,
}));
const withKey = (quiz: QuizForm, key: string) => ({ ...quiz, options: quiz.options.with(quiz.answer, key) });

test("quizzes with no pattern pass", () => expect(patternsIn(FAIR)).toEqual([]));

test.each<[RegExp, (quiz: QuizForm, i: number) => QuizForm]>([
  [/Choosing B is right 48 times/, (quiz) => ({ ...quiz, answer: 1 })],
  [/Choosing A is right 0 times/, (quiz) => ({ ...quiz, answer: quiz.answer || 1 })],
  [/the longest option/, (quiz) => withKey(quiz, "字".repeat(9))],
  [/a hedged option is right 12 times of 12/, (quiz, i) => (i < 12 ? withKey(quiz, "不一定") : quiz)],
  [/asked twice/, (quiz, i) => (i === 9 ? { ...quiz, question: `${FAIR[0].question}吗？` } : quiz)],
])("a pattern in the quizzes is caught: %s", (problem, spoil) => {
  expect(patternsIn(FAIR.map(spoil)).join("\n")).toMatch(problem);
});
