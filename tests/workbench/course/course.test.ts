import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../../lib/core/random";
import { namesIn, namesSetBy } from "../../../lib/workbench/cell/code";
import { createShelf, lessonToMark, readCourse } from "../../../lib/workbench/course/read";
import { exportHandouts } from "../../../lib/workbench/handout/export/export";
import { relinked } from "../../../lib/workbench/handout/export/unit-folder";
import {
  checkCourse,
  readSubmission,
  type Submission,
} from "../../../lib/workbench/homework/grade/submissions";
import { notebookInText, textOfNotebook } from "../../../lib/workbench/lesson/as-text";
import { notebookFor } from "../../../lib/workbench/lesson/editions";
import { readLesson } from "../../../lib/workbench/lesson/files";
import type { Lesson } from "../../../lib/workbench/lesson/lesson";
import { listLessons } from "../../../lib/workbench/system/course";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { code, Desk, shown, text } from "../handout/notebooks";

const desk = new Desk();
const shelf = createShelf();
mkdirSync(desk.path("own"));

function read(content: string | Buffer, name = "unit.json") {
  writeFileSync(desk.path(name), content);
  return readCourse(desk.path(name), shelf);
}
const unitOf = (lessons: object[], more = {}, name?: string) =>
  read(JSON.stringify({ version: 1, title: "单元", lessons, ...more }), name);
const textOf = ({ cells }: Lesson) => cells.map(({ source }) => source).join("\n");

const exercise = (n: number, ...tags: string[]) => [
  text(`**练习 ${n}**\u3000题目${n}`, "exercise", ...tags),
  code(`const answer${n} = 0;`, [], "exercise"),
  code(`const answer${n} = ${n};`, [], "solution"),
  code(`answer${n};`, [], "check"),
];
desk.write("01-a.ipynb", text("# 第 1 课　甲"), text("## 1. 甲一"), text("## 2. 甲二"));
desk.write(
  "02-b.ipynb",
  text("# 第 2 课　乙\n\n- 目标一\n- 目标二 <!-- needs:2 -->"),
  code('import { checkParameter, createRandom } from "../lib";'),
  code("const SEED = 0;\nconst N = 3; // 只用于第 2 节", [], "parameters"),
  code("checkParameter({ SEED, N }, { min: 0 });", [], "figure"),
  text("## 1. 乙一", "required"),
  code("const random = createRandom(SEED);\nconst first = random.random();"),
  {
    ...text("### 乙二的幻灯片", "projected"),
    metadata: { tags: ["projected"], slideshow: { slide_type: "slide" } },
  },
  text("## 2. 乙二"),
  code("type Pair = number[];\nconst unused = N;\nrandom.random();"),
  text("```python\nimport math\nx = 2\nprint(x)\n```", "python"),
  text("## 3. 乙三"),
  code('const third: Pair = [random.random()]; // 见第 3 节\nconst 练习3 = "练习3.csv";'),
  code("markdown`见第 3 节`;", [shown({ "text/plain": "第 3 节" })]),
  text("```python\nprint(math.pi)\n```", "python"),
  text("## 4. 乙四\n\n第 2、3 节；第 1 至 4 节；一节课，第 1 节课，2.2 节，第 2 章第 3 节；练习 1、3。"),
  text("[第 1 课](01-a.ipynb#2.-甲二)第 2 节；第 3 课；下一课；[丙](03-c.ipynb)"),
  text("## 小测"),
  code("1;", [], "figure", "needs:2"),
  text("## 练习"),
  ...exercise(1),
  ...exercise(2, "needs:2"),
  ...exercise(3),
  text("上一课：[甲](01-a.ipynb)　｜　下一课：[丙](03-c.ipynb)"),
);
desk.write("03-c.ipynb", text("# 第 3 课　丙"));
desk.write("own/我的 课.ipynb", text("第 3 课讲过，另见[第 2 课](../02-b.ipynb)。"));
const B = { notebook: "02-b.ipynb", sections: [1, 3, 4], exercises: [3, 1] };

describe("a course's lessons", () => {
  const { lessons } = unitOf([
    B,
    { notebook: "own/我的 课.ipynb" },
    { notebook: "01-a.ipynb", sections: [2] },
  ]);
  const [b, own] = lessons;

  test("are numbered anew, with their sections and exercises", () => {
    expect(lessons.map(({ fileName, title }) => [fileName, title])).toEqual([
      ["01-b.ipynb", "第 1 课　乙"],
      ["02-我的 课.ipynb", "第 2 课　我的 课"],
      ["03-a.ipynb", "第 3 课　甲"],
    ]);
    expect(b.sections.map(({ title }) => title)).toEqual(["", "1. 乙一", "2. 乙三", "3. 乙四", "练习"]);
    expect(b.homework.map(({ cells }) => cells[0].source)).toEqual([
      "**练习 1**　题目3",
      "**练习 2**　题目1",
    ]);
    expect(textOf(b)).not.toMatch(/目标二|幻灯片|needs|\bN\b/);
  });

  test("refer to what is kept by its new number, and to the rest by its title", () => {
    for (const piece of [
      "第 2 节和“乙二”一节（未选用）；第 1 至 3 节和“乙二”一节（未选用）；一节课，第 1 节课，2.2 节，第 2 章第 3 节；练习 1、2。",
      "[第 3 课](03-a.ipynb#1.-甲二)第 1 节；《丙》一课；《丙》一课；丙",
      '// 见第 2 节\nconst 练习3 = "练习3.csv";',
      "\n下一课：[我的 课](02-我的%20课.ipynb)",
    ])
      expect(textOf(b)).toContain(piece);
    expect(JSON.stringify(b.notebook)).toContain('"text/plain":"第 2 节"');
    expect(textOf(own)).toContain("第 3 课讲过，另见[第 1 课](01-b.ipynb)。");
  });

  test("keep of a left-out section only what the rest needs, draws included", () => {
    const folded = b.cells.filter(({ tags }) => tags.has("groundwork"));
    expect(folded.map(({ source }) => source.split("\n").slice(1))).toEqual([
      ["type Pair = number[];", "random.random();"],
    ]);
    expect(textOf(b)).toContain("```python\nimport math\n\nprint(math.pi)");
  });

  test("refuse by name what cannot be left out or moved, but move what can be", () => {
    expect(() => unitOf([{ ...B, sections: [3], exercises: [2] }])).toThrow(
      /第 1 节“乙一”不能去掉[^]*练习 2 要用到第 2 节“乙二”/,
    );
    expect(() => unitOf([{ ...B, sections: [1, 3, 2] }])).toThrow("不能这样调换顺序");
    expect(unitOf([{ ...B, sections: [4, 1] }]).lessons[0].sections[1].title).toBe("1. 乙四");
  });
});

test("data stays as it is, in code, in outputs and in the text's code", () => {
  const data = [
    'const marks = { "练习 2": 1, label: "第 2 节的课" };',
    'table([{ label: "练习 2", mark: marks["练习 2"] }]);',
    'checkAnswer("课", () => "练习 2", { equals: "练习 2", hint: "见第 2 节" });',
  ].join("\n");
  const prose = '## 2. 二\n\n`marks["练习 2"]`\n\n```python\nmarks["练习 2"]  # 见第 2 节\n```';
  const cells = [text("## 1. 一"), text(prose), code(data, [shown({ "text/plain": "练习 2" })])];
  desk.write("own/data.ipynb", text("# 成绩"), ...cells, text("## 练习"), ...exercise(1), ...exercise(2));
  const [lesson] = unitOf([{ notebook: "own/data.ipynb", sections: [2], exercises: [2] }]).lessons;
  for (const piece of [data, prose.slice(8)])
    expect(textOf(lesson)).toContain(piece.replace("见第 2", "见第 1"));
  expect(JSON.stringify(lesson.notebook)).toContain('"text/plain":"练习 2"');
});

test("a left-out chart still draws from a generator that it has by another name", () => {
  const draws = ["plot({ y: [alias.random()] });", "table(simulate({ randomState: held.random }));"];
  desk.write(
    "own/alias.ipynb",
    code('import { createRandom, plot, table } from "evalbook";\nimport { simulate } from "./own";'),
    code("const random = createRandom(0);\nconst alias = random;\nconst held = { random };"),
    text("## 1. 一"),
    code(draws.join("\n"), [], "figure"),
    text("## 2. 二"),
    code("random.random();"),
  );
  expect(textOf(unitOf([{ notebook: "own/alias.ipynb", sections: [2] }]).lessons[0])).toContain(
    draws.join("\n"),
  );
});

test("one section can be taught alone, and the instructor hears what that takes with it", () => {
  const at = (name: string) => path.join(packageRoot, "notebooks", `${name}.ipynb`);
  const { lessons, remarks } = unitOf([
    { notebook: at("02-k-fold"), sections: [3] },
    { notebook: at("17-evaluating-language-models"), sections: [1] },
    { notebook: at("12-your-own-data"), exercises: [] },
  ]);
  expect(lessons[0].sections[1].title).toBe("1. k 取多少");
  expect(remarks.join("\n")).toMatch(/没有选第 1 节[^]*原是接着第 2 节[^]*练习 2 要用到第 4 节.*一并去掉了/);
  expect(textOf(lessons[1])).not.toMatch(/两个范围有重叠，还能不能|高出 4 个百分点，就是/);
  expect(lessons.map(({ fileName }) => fileName)).toContain("check-data.ipynb");
});

test("a copy of a ready unit has its timetable only while that is true of it, or once it is rewritten", () => {
  const folder = path.join(packageRoot, "notebooks", "courses");
  const ready = JSON.parse(readFileSync(path.join(folder, "two-periods.json"), "utf8"));
  for (const entry of ready.lessons) entry.notebook = path.join(folder, entry.notebook);
  const copy = (more = {}) => read(JSON.stringify({ ...ready, ...more }));
  expect(textOf(copy().lessons[0])).toContain(ready.timetable[0]);
  ready.lessons[0].sections.pop();
  const { lessons, remarks } = copy();
  expect(textOf(lessons[0])).not.toContain("随机种子 8 分钟");
  expect(textOf(lessons[0])).toMatch(/时间安排.*第 2 节 \d+ 分钟，小结/);
  expect(remarks.join()).toContain("timetable");
  expect(textOf(copy({ timetable: ["周一讲完"] }).lessons[0])).toContain("周一讲完");
});

test("a link that a run prints leads to the unit's lesson, or nowhere", () => {
  const printed = (markdown: string) => [shown({ "text/markdown": markdown })];
  const unit = unitOf([{ notebook: "03-c.ipynb" }]);
  expect(relinked(printed("[甲](01-a.ipynb)，[丙](03-c.ipynb)，[丙](01-c.ipynb)"), unit)).toEqual(
    printed("甲，[丙](01-c.ipynb)，[丙](01-c.ipynb)"),
  );
});

describe("a course file", () => {
  test("has all its mistakes named at once, each with its line", () => {
    const typed = String.raw`{
      "titel": "课"，
      "lessons": [
        { "notebook": "own\notes.ipynb" },
        { "notebook": “02-b.ipynb”, "sections": ["1", 9, 1], "exercises": 2 },
        { "notebook": "./02-b.ipynb", "sections": [] },
      ]
    }`;
    const said = [
      [1, '缺少 "version"'],
      [2, "要写成英文的“,”"],
      [2, '是不是想写 "title"'],
      [4, "要写成 /"],
      [4, "找不到"],
      [5, "英文的双引号"],
      [5, "不要加引号"],
      [5, "1 写了两次"],
      [5, "应当是方括号里的列表"],
      [5, "没有第 9 节"],
      [6, "不能有逗号"],
      [6, "sections 是空的"],
      [6, "第 2 项已经是这个笔记本"],
    ];
    expect(() => read(typed)).toThrow(
      new RegExp(said.map(([line, words]) => `.*unit.json 第 ${line} 行：.*${words}.*\n`).join("")),
    );
    expect(() => read('{ "version": 2, "units": [] }')).toThrow(/^.*请先升级。\n请改正/);
    expect(() => read('{\n"version": 1\n"title": "课" }')).toThrow("第 3 行：不是合法的 JSON");
  });

  test("reads the same however it was saved", () => {
    const [before, after] = [
      '{\r\n"version": 1, "title": "',
      '",\r\n"lessons": [{ "notebook": "03-c.ipynb" }] }',
    ];
    const gbk = Buffer.concat([
      Buffer.from(before),
      Buffer.from("c4a3d0cdc6c0b9c0", "hex"),
      Buffer.from(after),
    ]);
    const marked = `\uFEFF${before}模型评估${after}`;
    for (const bytes of [gbk, Buffer.from(marked), Buffer.from(marked, "utf16le")])
      expect(read(bytes).title).toBe("模型评估");
  });
});

test("quizzes and exercises that use only the library bring no left-out section back", () => {
  const notebook = path.join(packageRoot, "notebooks", "05-duplicates.ipynb");
  const [lesson] = unitOf([{ notebook, sections: [1, 2, 3, 4, 5, 6, 7] }]).lessons;
  const folded = lesson.cells.filter(({ tags }) => tags.has("groundwork"));
  expect(
    folded.flatMap(({ source }) => source.split("\n").filter((line) => !/^(\/\/|import)/.test(line))),
  ).toEqual([]);
});

test("an export holds one course, whose title is text", async () => {
  const options = { out: desk.path("out"), run: false, static: true, edition: "student" } as const;
  const lessons = [{ notebook: "01-a.ipynb" }, { notebook: "03-c.ipynb" }];
  await exportHandouts(unitOf(lessons), options, () => {});
  await exportHandouts(
    unitOf(lessons.slice(1), { title: "<b>$x$ *课*", teacher: "老师" }),
    options,
    () => {},
  );
  const pages = readdirSync(desk.path("out/student")).filter((name) => name.endsWith(".html"));
  expect(pages).toEqual(["01-c.html", "course.html", "index.html"]);
  for (const page of pages) {
    const main = /<main>[^]*<\/main>/.exec(desk.read(`out/student/${page}`))![0];
    expect(main.replace(/<[^>]*>/g, "")).toMatch(/&(lt|#x3C|#60);b(>|&gt;|&#62;)\$x\$ \*课\*.*老师/);
    expect(main).not.toContain("甲");
  }
  await expect(exportHandouts(unitOf(lessons, {}, "other.json"), options, () => {})).rejects.toThrow(
    "不能混在一起",
  );
  await expect(desk.export(["01-a.ipynb"], options)).rejects.toThrow("不能混在一起");
});

test("a course file is found without its extension, and a misnamed or moved one gets a hint", () => {
  unitOf([B]);
  expect(readCourse(desk.path("unit"), shelf).name).toBe("unit");
  writeFileSync(desk.path("noted.json.txt"), "");
  expect(() => readCourse(desk.path("noted.json"), shelf)).toThrow(/只有 .*noted\.json\.txt/);
  mkdirSync(desk.path("notebooks"));
  writeFileSync(desk.path("notebooks/moved.ipynb"), "");
  expect(() => unitOf([{ notebook: "../moved.ipynb" }])).toThrow("是不是想写 notebooks/moved.ipynb");
});

test("one student's other version is a note, and a command that fits only that student is refused", () => {
  const [unit, full] = [lessonToMark(unitOf([B])), readLesson(desk.path("02-b.ipynb"))];
  const classFor = (marked: Lesson) =>
    [unit, unit, full].map(
      (given) => readSubmission("a.ipynb", notebookFor(given, "student"), marked) as Submission,
    );
  expect(() => checkCourse(classFor(unit))).not.toThrow();
  expect(classFor(unit)[2].notes).toEqual([expect.stringMatching(/^没有批改.*单独批改$/)]);
  expect(() => checkCourse(classFor(full))).toThrow(/有 2 份[^]*请加上 --course[^]*那 1 份/);
});

test("work is marked only against the sections and exercises that it was given", () => {
  const unit = lessonToMark(unitOf([{ notebook: "01-a.ipynb" }, { notebook: "03-c.ipynb" }, B]));
  const other = lessonToMark(unitOf([{ ...B, exercises: [1] }]), "1");
  const [whole, full] = [
    unitOf([{ notebook: "02-b.ipynb" }]).lessons[0],
    readLesson(desk.path("02-b.ipynb")),
  ];
  function outcome(given: Lesson, marked: Lesson, isPasted = false) {
    const notebook = notebookFor(given, "student");
    const handedIn = isPasted ? notebookInText(textOfNotebook(notebook))! : notebook;
    const { isMarkable, notes, otherCourse } = readSubmission("a.ipynb", handedIn, marked) as Submission;
    return isMarkable ? notes.filter((note) => !note.endsWith("未作答")) : otherCourse;
  }
  expect([outcome(unit, unit), outcome(whole, full), outcome(full, whole)]).toEqual([[], [], []]);
  const title = '"新" <题> $a$ & *b*';
  const renamed = lessonToMark(unitOf([{ ...B, title }], { title: "改了名" }, "other.json"));
  expect([outcome(unit, renamed), outcome(renamed, unit, true)]).toEqual([[], []]);
  expect([renamed.title, renamed.course!.origin]).toEqual([`第 1 课\u3000${title}`, unit.course!.origin]);
  expect(outcome(unit, full)).toContain("请加上 --course");
  expect(outcome(unit, full, true)).toContain("请加上 --course");
  expect(outcome(full, unit)).toContain("请去掉 --course");
  expect(outcome(unit, other)).toContain("请用发作业时的课程文件");
  expect(unit.course!.key).not.toBe(unitOf([B], {}, "other.json").lessons[0].course!.key);
  expect(unit.course!.key).not.toBe(unitOf([B], { title: "另一门课" }).lessons[0].course!.key);
});

test.each(listLessons(packageRoot).map((file) => [path.basename(file), file]))(
  "%s less any one section, and some exercise, has no stray reference and no undeclared name",
  (_, notebook) => {
    const { sections, exercises, lesson: full } = shelf.at(notebook)!;
    const random = createRandom(0);
    const undeclaredIn = (lesson: Lesson) =>
      (["student", "teacher"] as const).flatMap((edition) => {
        const declared = new Set<string>();
        return lesson.cellsOf(edition).flatMap(({ type, source }) => {
          if (type !== "code") return [];
          for (const name of namesSetBy(source).declared) declared.add(name);
          return [...namesIn(source).free].filter((name) => !declared.has(name));
        });
      });
    const builtIn = undeclaredIn(full);
    for (const left of sections.filter(({ head }) => !head.tags.has("required"))) {
      const kept = sections.filter((part) => part !== left);
      const isMet = (need: string) => kept.some(({ number }) => String(number) === need);
      const possible = exercises.filter(({ head }) => head.needs.every(isMet));
      // The project's exercises build on one another.
      const dropped = possible.splice(notebook.includes("project") ? Infinity : random.randint(0, 4), 1);
      const numbers = (parts: typeof sections) => parts.map(({ number }) => number);
      const { lessons } = unitOf([{ notebook, sections: numbers(kept), exercises: numbers(possible) }]);
      const [lesson] = lessons;

      const all = JSON.stringify(lesson.notebook.cells.map((cell) => ({ ...cell, metadata: {} })));
      const beyond = (pattern: RegExp, most: number) =>
        Array.from(all.matchAll(pattern)).flatMap(([found, number]) =>
          Number(number) > most || number === "0" ? found : [],
        );
      const faults = [
        ...undeclaredIn(lesson).filter((name) => !builtIn.includes(name)),
        ...beyond(/第 (\d+) 课/g, 1),
        ...beyond(/(?<![章》文])第 (?:\d+[、 至到]+)*(\d+) 节(?!课)/g, kept.length),
        ...beyond(/练习 (?:\d+、)*(\d+)/g, possible.length),
        ...(all.match(/\]\([^)]*\.ipynb|needs:/g) ?? []).filter(
          (link) => !lessons.some(({ fileName }) => link === `](${fileName}`),
        ),
      ];
      expect(faults, `without ${left.name} and ${dropped[0]?.name}`).toEqual([]);
    }
  },
);
