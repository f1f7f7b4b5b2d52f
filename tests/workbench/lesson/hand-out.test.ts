import { expect, test } from "vitest";
import { CLAIM_MIME } from "../../../lib/core/host";
import { marksCsv } from "../../../lib/workbench/homework/grade/csv";
import { readAnswers } from "../../../lib/workbench/homework/grade/answers";
import { editsIn } from "../../../lib/workbench/homework/page/load";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { parseIdentity } from "../../../lib/workbench/lesson/marks";
import { type CodeCell, listClaims, type Notebook } from "../../../lib/workbench/lesson/notebook";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { code, Desk, notebookOf, shown, text } from "../handout/notebooks";
import { answered, DOUBLE, homeworkLesson } from "../homework/lesson";

const desk = new Desk();

async function studentCopy(lesson: Notebook, name: string): Promise<Notebook> {
  writeNotebook(desk.path(name), lesson);
  await desk.export([name], { edition: "student", format: "ipynb" });
  return readNotebook(desk.path(`out/student/${name}`));
}

function read(lesson: Notebook, notebook: Notebook) {
  const { answers, notes } = readAnswers(notebook, new Lesson(lesson, ""));
  return { answers: [...answers.values()], notes };
}

test("exercises take their names from their questions, or else from their order", () => {
  const [answer, check] = [code("", [], "exercise"), code("", [], "check")];
  const namesOf = (...cells) =>
    new Lesson(notebookOf(cells), "").exercises.map(({ name, checks }) => `${name}:${checks.length}`);
  expect(namesOf(answer, check, check, answer, check)).toEqual(["练习 1:2", "练习 2:1"]);
  expect(
    namesOf(
      text("### 练习 3.1", "exercise"),
      text("续", "exercise"),
      answer,
      check,
      answer,
      text("**练习 5**", "exercise"),
    ),
  ).toEqual(["练习 3.1:1", "练习 3.1（2）:0", "练习 5:0"]);
});

test("a student's edition has no stored result of a check, and no hidden check", async () => {
  const lesson = homeworkLesson();
  const result = shown({ [CLAIM_MIME]: { text: "存下的结果", holds: true }, "text/plain": "存下的结果" });
  for (const cell of lesson.cells)
    if (cell.metadata.tags?.includes("check")) (cell as CodeCell).outputs = [result];
  expect(listClaims(await studentCopy(lesson, "a.ipynb"))).toEqual([]);
  await desk.export(["a.ipynb"], { static: true });
  for (const file of ["student/a.ipynb", "student/a.html"])
    expect(desk.read(`out/${file}`)).not.toMatch(/存下的结果|秘密的 7/);
  expect(desk.read("out/student/a.html")).toContain("未作答");
  expect(desk.read("out/teacher/a.html")).toMatch(/存下的结果[^]*隐藏的检查/);
});

test.each([
  ["has no ids", (lesson: Notebook) => lesson.cells.forEach((cell) => delete cell.id)],
  [
    "numbers its ids as a copy does",
    (lesson: Notebook) => lesson.cells.forEach((cell, i) => (cell.id = `cell-${i - 3}`)),
  ],
])("an answer is found again where the lesson %s", async (name, change) => {
  const lesson = homeworkLesson();
  change(lesson);
  const copy = await studentCopy(lesson, `${name}.ipynb`);
  expect(new Set(copy.cells.map(({ id }) => id)).size).toBe(copy.cells.length);
  copy.cells.find(({ source }) => source.startsWith("function double"))!.source = DOUBLE;
  expect(read(lesson, copy)).toEqual({
    answers: [DOUBLE],
    notes: ["练习 2：没有文字回答", "练习 2：未作答", "练习 3：未作答", "练习 4：没有文字回答"],
  });
});

test("an answer that was cut and pasted is found, and one that was split is pointed out", async () => {
  const lesson = homeworkLesson();
  const copy = answered(await studentCopy(lesson, "b.ipynb"), {
    double: DOUBLE,
    share: "1",
    quadruple: " \n",
  });
  copy.cells.find(({ id }) => id === "double")!.id = "pasted";
  copy.cells.push({ ...copy.cells.find(({ id }) => id === "share")!, id: "split", source: "2" });
  expect(read(lesson, copy)).toEqual({
    answers: [DOUBLE, "1"],
    notes: [
      "练习 2：没有文字回答",
      expect.stringMatching(/练习 2.*2 格.*请复核/),
      "练习 3：未作答",
      "练习 4：没有文字回答",
    ],
  });
});

test.each(["姓名：张 三\n学号：007", "姓名:张 三，学号: ００７ ", "学号：\n007\n\n姓 名：\n张 三"])(
  "%j names the student",
  (typed) => {
    expect(parseIdentity(typed)).toEqual({ name: "张 三", number: "007" });
  },
);

test("the table keeps as text what a spreadsheet would read as something else", () => {
  const written = (name: string) => {
    const row = {
      file: "f",
      name,
      number: "",
      isMarkable: false,
      notes: [],
      remarks: [],
      answers: new Map(),
      written: new Map(),
      marks: new Map(),
    };
    return marksCsv({ title: "", exercises: [], expected: new Map(), rows: [row], setAside: [] })
      .split("\r\n")[1]
      .slice(2, -3);
  };
  for (const name of [
    "007",
    "202600000012345678",
    "12E3",
    "1-2",
    "=1+1",
    "＝1",
    "+86",
    "-a",
    "@a",
    "TRUE",
    "Mar 1",
  ]) {
    expect(written(name)).toBe(`"\t${name}"`);
  }
  expect(["张三", "B2026", '说"a",b'].map(written)).toEqual(["张三", "B2026", '"说""a"",b"']);
});

test("a page loads what a student wrote in the lesson's cells of an exported notebook, and no more", async () => {
  const lesson = new Lesson(homeworkLesson(), "");
  const cells = lesson.cellsOf("student").filter(({ type }) => type === "code");
  const manifest = {
    cells,
    exercises: lesson.homework.map(({ id, answer }) => ({ id, answer: answer?.id })),
  };
  const copy = await studentCopy(lesson.notebook, "c.ipynb");
  expect(editsIn(copy, manifest)).toMatchObject({ changed: [], added: [] });

  const [top, , third] = copy.cells.filter(({ cell_type }) => cell_type === "code");
  top.source += '\nimport { sum } from "evalbook";';
  third.source += "\nconst helper = 1;";
  expect(editsIn(copy, manifest)).toMatchObject({
    changed: [
      { id: cells[0].id, source: top.source },
      { id: cells[2].id, source: third.source },
    ],
    added: [],
  });
});
