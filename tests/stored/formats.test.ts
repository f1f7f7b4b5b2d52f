/** Each fixture is a stored format as a release wrote it. Never regenerate one: a new format gets a new fixture. */
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readCourse } from "../../lib/workbench/course/read";
import { applyEdits, editsOf, isEdits } from "../../lib/workbench/handout/page/live/edits";
import { readSubmission } from "../../lib/workbench/homework/grade/submissions";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { formatNotebook } from "../../lib/workbench/lesson/json";
import { Lesson } from "../../lib/workbench/lesson/lesson";
import { listClaims } from "../../lib/workbench/lesson/notebook";
import { readRecord } from "../../lib/workbench/setup/copy-record";
import { digestOf, isChanged } from "../../lib/workbench/system/saving";
import { Desk } from "../workbench/handout/notebooks";

const FIXTURES = path.join(import.meta.dirname, "fixtures");
const fixture = (name: string) => path.join(FIXTURES, name);
const read = (name: string) => readFileSync(fixture(name), "utf8");

/** The lesson that the edits, the submission and both records were made from. */
const HOMEWORK = fixture("homework.ipynb");
const ANSWER = "function double(x: number): number { return x + x; }";
const WORDS = "加上自己，\n就是两倍。";

test("a course file of version 1 gives its lesson", () => {
  const { title, teacher, lessons } = readCourse(fixture("course.json"));
  expect([title, teacher]).toEqual(["机器学习：模型评估", "任课教师"]);
  const [{ fileName, title: own, homework, cells }] = lessons;
  expect([fileName, own, homework.length]).toEqual(["01-homework.ipynb", "第 1 课　加倍", 1]);
  expect(cells.find(({ id }) => id === "course-timetable")?.source).toContain("第 1 节课：加倍");
});

describe("a notebook of format 1", () => {
  const NAME = "0.1.0.ipynb";
  const desk = new Desk();
  cpSync(fixture(NAME), desk.path(NAME));

  test("opens with nothing lost", () => {
    expect(JSON.parse(formatNotebook(readNotebook(fixture(NAME))))).toEqual(JSON.parse(read(NAME)));
  });

  test("runs to the same conclusions", async () => {
    const saved = readNotebook(fixture(NAME));
    expect(listClaims(saved)).toHaveLength(2);
    expect(listClaims(await executeNotebook(saved, { path: desk.path(NAME) }))).toEqual(listClaims(saved));
  });

  test("exports with its stored outputs, in both editions", async () => {
    await desk.export([NAME], { static: true });
    const page = (edition: string) => desk.read(`out/${edition}/0.1.0.html`);
    for (const text of ["94.000%", "折数 10", "各折的分数", "准确率高于九成", "007", "在合成的评论上"]) {
      expect(page("student")).toContain(text);
    }
    for (const text of ["只给教师看的备注", "只在解答里的结论"]) {
      expect(page("teacher")).toContain(text);
      expect(page("student")).not.toContain(text);
    }
  });
});

test("a page's stored edits of format 1 find their cells, and are stored again whole", () => {
  const edits = JSON.parse(JSON.parse(read("local-storage.json"))["evalbook:student:homework"]);
  expect(isEdits(edits)).toBe(true);
  const cells = new Lesson(readNotebook(HOMEWORK), HOMEWORK)
    .cellsOf("student")
    .filter(({ type }) => type === "code");
  const { drafts, unplaced } = applyEdits(cells, edits);
  expect(drafts.map(({ source }) => source)).toEqual([
    cells[0].source,
    "const N = 5;",
    ANSWER,
    cells[3].source,
    "double(N);",
  ]);
  expect({ ...editsOf(drafts, unplaced), texts: { student: "姓名：张三\n学号：007", words: WORDS } }).toEqual(
    edits,
  );
});

test("a submission of format 1 gives its student and both answers", () => {
  const lesson = new Lesson(readNotebook(HOMEWORK), HOMEWORK);
  const { answers, written, ...rest } = readSubmission(
    "a.ipynb",
    readNotebook(fixture("submission.ipynb")),
    lesson,
  );
  expect(rest).toMatchObject({ name: "张三", number: "007", isMarkable: true, notes: [] });
  expect([...answers.values(), ...written.values()]).toEqual([ANSWER, WORDS]);
});

test("an .evalbook-saved.json of format 1 tells an untouched export from an edited one", () => {
  const desk = new Desk();
  cpSync(fixture("exported"), desk.folder, { recursive: true });
  expect(isChanged(desk.path("homework.ipynb"))).toBe(false);
  appendFileSync(desk.path("homework.ipynb"), "\n");
  expect(isChanged(desk.path("homework.ipynb"))).toBe(true);
});

test("a working copy's record with no version is the teacher's, and knows each of its files", () => {
  const desk = new Desk();
  cpSync(fixture("copy-record.json"), desk.path(".evalbook-copy.json"));
  const { edition, files } = readRecord(desk.folder);
  expect([edition, files]).toEqual(["teacher", JSON.parse(read("copy-record.json"))]);
  expect(files["notebooks/homework.ipynb"]).toBe(digestOf(readFileSync(HOMEWORK)));
});
