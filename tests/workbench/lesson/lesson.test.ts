import { expect, test } from "vitest";
import { notebookFor } from "../../../lib/workbench/lesson/editions";
import { solutionMarkIn, withoutComments } from "../../../lib/workbench/lesson/hidden-text";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { rolesOf } from "../../../lib/workbench/lesson/roles";
import { code, notebookOf, text } from "../handout/notebooks";
import { homeworkLesson } from "../homework/lesson";

test.each([
  [
    "solution",
    "Solutions solutoin sollution model_solution soln answer answer-key 参考解答 答案 题解 解析 ｓｏｌｕｔｉｏｎ",
  ],
  [
    "teacher",
    "teachers teahcer teacher-note instructor notes private hidden hide-cell hide_input remove-cell remove_output",
  ],
  ["teacher", "hidden-check no-export 备注 教师 老师 教師 隐藏 不发给学生 exercise，teacher"],
  [
    undefined,
    "parameters timing figure python veiled written raises-exception resolution evolution keypoint 重点 理解 transform",
  ],
])("a cell is hidden as %s by each of the tags %s", (role, tags) => {
  expect(tags.split(" ").filter((tag) => rolesOf({ tags: [tag] }).hiddenAs !== role)).toEqual([]);
});

test("a slide's notes and nbgrader's solution cell are hidden, and another slide or graded cell is not", () => {
  const metadata = [
    { slideshow: { slide_type: "notes" } },
    { nbgrader: { solution: true } },
    { nbgrader: { solution: true }, tags: ["exercise"] },
    { slideshow: { slide_type: "skip" }, nbgrader: { solution: false, grade: true } },
  ];
  expect(metadata.map((one) => rolesOf(one).hiddenAs)).toEqual(["teacher", "solution", undefined, undefined]);
});

test("a cell between two marks is refused for students, even if the marks' own cells are hidden", () => {
  const cells = [
    text("# BEGIN SOLUTION", "solution"),
    code("answer()"),
    text("# END SOLUTION", "solution"),
    code("after()"),
  ];
  const lesson = new Lesson(notebookOf(cells), "a");
  expect(() => lesson.cellsOf("student")).toThrow(/^a, cell 2 [^\n]*"BEGIN SOLUTION"[^\n]*\nMove/);
  cells[1] = code("answer()", [], "solution");
  expect(new Lesson(notebookOf(cells), "a").cellsOf("student").map(({ source }) => source)).toEqual([
    "after()",
  ]);
});

test("a slip in a tag is noticed", () => {
  const slips = ["chekc", "Excercise", "parameter", "check", "raises-exception"].map(
    (tag) => rolesOf({ tags: [tag] }).slip?.[1],
  );
  expect(slips).toEqual(["check", "exercise", "parameters", undefined, undefined]);
});

test.each([
  ["in capitals", (tags) => tags.map((tag) => tag[0].toUpperCase() + tag.slice(1))],
  [
    "in full width",
    (tags) => tags.map((tag) => tag.replace(/./g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0))),
  ],
  ["as one tag", (tags) => [` ${tags.join("，")}`]],
  ["as a text", (tags) => tags.join(" ")],
])("a lesson is the same with its tags written %s", (_, retype) => {
  const retyped = homeworkLesson();
  for (const { metadata } of retyped.cells) metadata.tags = retype(metadata.tags ?? []);
  const [ours, theirs] = [homeworkLesson(), retyped].map((notebook) => {
    const lesson = new Lesson(notebook, "");
    return {
      homework: lesson.homework.map(({ name, answer, checks, writtenBelow }) => [
        name,
        answer?.id,
        checks.length,
        writtenBelow?.id,
      ]),
      cells: notebookFor(lesson, "student").cells.map(({ source, metadata }) => [source, metadata.evalbook]),
    };
  });
  expect(theirs).toEqual(ours);
  expect(ours.homework.length).toBeGreaterThan(2);
});

test("the title and the sections come from the headings that students get", () => {
  const cells = [
    text("# 备课\n## 甲", "teacher"),
    text("# 课\n```\n## 代码\n```"),
    text("## 一"),
    code("1"),
    text("## 二\n### 小节"),
  ];
  const { title, sections } = new Lesson(notebookOf(cells), "");
  expect([title, sections.map((one) => [one.title, one.cells.length])]).toEqual([
    "课",
    [
      ["", 2],
      ["一", 2],
      ["二", 1],
    ],
  ]);
});

test.each([
  "// BEGIN SOLUTION",
  "  /* begin solution */",
  "### Begin Hidden Tests",
  "x = 1; // SOLUTION",
  "x = 1; // SOLUTION NO PROMPT\r\ny = 2;",
  "// HIDDEN\ncheck();",
  "// BEGIN_SOLUTION",
  "**Solution:** 0.25",
  "//| include: false",
  "// END SOLUTION",
  "=== BEGIN MARK SCHEME ===",
  "<!-- BEGIN SOLUTION -->\n答\n<!-- END SOLUTION -->",
  "```{solution} ex-1\n答\n```",
  "::: {.solution}",
  "// ---- 答案开始 ----",
  '<div style="display: none">答</div>',
  "<span hidden>答</span>",
])("%j marks a solution", (source) => expect(solutionMarkIn({ type: "markdown", source })).toBeDefined());

test.each([
  "const solution = solve(); // the solution",
  "const H = 16; // hidden",
  "从答案开始往回推。",
  "`<span hidden>` 是 HTML",
  "backend solutions",
])("%j marks nothing", (source) => expect(solutionMarkIn({ type: "markdown", source })).toBeUndefined());

test.each([
  ["题 <!-- 答 --> 目", "题  目"],
  ["<!--\n答\n\n`答` <!-- 答\n-->\n题", "\n题"],
  ["> 题\n> <!-- 答\n> 答 -->", "> 题\n> "],
  ["一个 ` 号\n\n<!-- 答 -->\n\n又一个 ` 号", "一个 ` 号\n\n\n\n又一个 ` 号"],
  ["题\r\n\r\n<!-- 没有结尾的答", "题\n\n"],
  ['[//]: # (答)\n[comment]: <> "答\n答"\n题', "\n\n\n题"],
  ["> [^_^]: 答案是三", "> "],
])("students get %j as %j", (source, kept) => expect(withoutComments(source)).toBe(kept));

test.each([
  "`<!-- 注释 -->`",
  "```html\n<!-- 注释 -->\n[//]: # (注释)\n```",
  "见[书][a]。\n\n[a]: https://example.org",
])("%j is all in sight, and stays", (source) => expect(withoutComments(source)).toBe(source));

test("in a notebook with no slide marks, each exercise begins a slide, and none is on the cover", () => {
  const cells = [
    text("# 错误率"),
    text("**练习 1** 甲", "exercise"),
    code("let a;", [], "exercise"),
    text("**练习 2** 乙", "exercise"),
  ];
  const slides = new Lesson(notebookOf(cells), "a.ipynb").slidesOf("student");
  expect(slides.map(({ pieces }) => pieces.map(({ source }) => source))).toEqual([
    ["# 错误率"],
    ["### 错误率", "**练习 1** 甲", "let a;"],
    ["### 错误率", "**练习 2** 乙"],
  ]);
});
