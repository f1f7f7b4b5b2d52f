import { expect, test } from "vitest";
import { essayBelow } from "../../../lib/workbench/handout/export/answer-blanks";
import { notebookFor } from "../../../lib/workbench/lesson/editions";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { parseWritten } from "../../../lib/workbench/lesson/marks";
import { code, notebookOf, text } from "../handout/notebooks";
import { homeworkLesson } from "../homework/lesson";

const lessonOf = (...cells) => new Lesson(notebookOf(cells), "课.ipynb");
const question = (...tags) => text("**练习 1**　为什么？", "exercise", ...tags);
const checked = [code("let x;", [], "exercise"), code('claim("x", x === 1);', [], "check")];

test.each([
  ["points:5", 5],
  ["Points： ２.５", 2.5],
  ["points=3分", 3],
  ["points:4，written", 4],
  ["points:0", 0],
  ["written", 1],
])("a written question tagged %s is worth %d", (tag, worth) => {
  const lesson = lessonOf(question(tag));
  expect(lesson.homeworkOf("student").map(({ handPoints }) => handPoints)).toEqual([worth]);
  expect(lesson.cells[0]).toMatchObject({ role: "exercise", hiddenAs: undefined, slip: undefined });
});

test("a person marks words, and code that has no check", () => {
  expect(new Lesson(homeworkLesson(), "").homework.map(({ handPoints }) => handPoints)).toEqual([
    undefined,
    1,
    undefined,
    1,
  ]);
  const { homework } = lessonOf(question("points:3"), checked[0]);
  expect(String(essayBelow(homework[0].answer!, homework))).toContain("由老师批改（3 分）");
});

test.each(["points:", "points:五", "points:-1", "points:1,5", "points:1e3", "points:0.125", "points:NaN"])(
  "the tag %s stops a handout, and the message names its cell",
  (tag) => {
    expect(() => notebookFor(lessonOf(question(tag)), "student")).toThrow(
      `课.ipynb, cell 1 (**练习 1**\u3000为什么？): 标签“${tag.toLowerCase()}”里的分值应当是`,
    );
  },
);

test.each([
  [[question("points:2", "points:3")], "几个不同的分值（2、3）"],
  [[question("points:2"), ...checked], "只有自动检查"],
  [[question(), checked[0], code("", [], "check", "points:2")], "要加在题目上"],
])("points that would count for nothing are refused (%#)", (cells, message) => {
  expect(() => lessonOf(...cells).homeworkOf("student")).toThrow(message);
});

test("students see the worth in a page and in a notebook, and it is no part of their answer", () => {
  const lesson = lessonOf(question("points:5"));
  const { source } = notebookFor(lesson, "student").cells.at(-1)!;
  expect(source).toContain("（5 分）");
  expect(parseWritten(`${source}因为`)).toBe("因为");
  expect(String(essayBelow(lesson.cells[0], lesson.homework))).toContain("的文字回答（5 分）");
});

test("a question's rubric is the hidden Markdown below it, as far as the next heading or question", () => {
  const { homework } = lessonOf(
    text("开场白", "teacher"),
    question("written"),
    text("参考答案", "solution"),
    code("1", [], "solution"),
    text("给分办法", "teacher"),
    text("**练习 2**　还有呢？", "exercise"),
    text("## 延伸阅读"),
    text("下课", "teacher"),
  );
  expect(homework.map(({ rubric }) => rubric.map(({ source }) => source))).toEqual([
    ["参考答案", "给分办法"],
    [],
  ]);
});
