/** The two rules, on each route of `export` and `run`. The slow tests have the menu, the PDFs, `lab` and marking. */
import { readdirSync, readFileSync, renameSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readCourse } from "../../../lib/workbench/course/read";
import { exportHandouts } from "../../../lib/workbench/handout/export/export";
import { grade } from "../../../lib/workbench/homework/grade/grade";
import { writeNotebook } from "../../../lib/workbench/lesson/files";
import { listFiles, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { findHandouts } from "../../../lib/workbench/lab/open";
import { prepareCourse } from "../../../lib/workbench/setup/prepare";
import { SAVED_RECORD } from "../../../lib/workbench/system/saving";
import { homeworkLesson } from "../homework/lesson";
import { describeInBrowser } from "../../support/browser";
import { start } from "../../support/commands";
import { code, Desk, text } from "./notebooks";
import { allTextOf, secretIn, WITH_SECRETS } from "./secrets";

const evalbook = (desk: Desk, ...args: string[]) =>
  start([process.execPath, path.join(packageRoot, "dist/workbench/cli/main.js"), ...args], {
    cwd: desk.folder,
  }).ended;

/** With the hidden ones. */
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile());
const secretsIn = (folder: string) => filesIn(folder).flatMap((file) => secretIn(readFileSync(file)) ?? []);

function deskWithLesson(): Desk {
  const desk = new Desk();
  desk.write("a.ipynb", ...WITH_SECRETS, code('"data.csv";'));
  writeFileSync(desk.path("data.csv"), "1");
  writeFileSync(desk.path("key.csv"), "SECRET");
  return desk;
}

const ROUTES = [
  { name: "live pages", options: { withData: true }, written: ["a.html", "course.html"] },
  { name: "static pages", options: { static: true }, written: ["a.html", "course.html"] },
  { name: "notebooks", options: { format: "ipynb", withData: true }, written: ["a.ipynb", "data.csv"] },
] as const;

describe.each(ROUTES)("$name", ({ options, written }) => {
  const desk = deskWithLesson();

  test("give students nothing that is hidden, and say which tags were taken to hide", async () => {
    await desk.export(["a.ipynb"], options);
    expect(secretsIn(desk.path("out/student"))).toEqual([]);
    expect(allTextOf(readFileSync(desk.path(`out/student/${written[0]}`)))).toContain("PUBLIC");
    expect(secretsIn(desk.path("out/teacher"))).not.toEqual([]);
    expect(desk.warnings.map((warning) => /its tag "(.*?)"/.exec(warning)?.[1])).toEqual([
      "参考解答",
      "备注",
      "remove-cell",
    ]);
  });

  test("are not made for students of a cell with another tool's solution in it", async () => {
    const other = new Desk();
    other.write("a.ipynb", text("题"), code("// begin solution\nSECRET;"));
    await expect(other.export(["a.ipynb"], options)).rejects.toThrow(
      /cell 2 .*"begin solution" marks a part/,
    );
    expect(listFiles(other.folder)).toEqual(["a.ipynb"]);
    expect(await other.export(["a.ipynb"], { ...options, edition: "teacher" })).not.toEqual([]);
  });

  test("replace an untouched export silently, and keep an edited one away from students", async () => {
    desk.write("a.ipynb", text("# 新版"), text("SECRET", "teacher"), code('"data.csv";'));
    writeFileSync(desk.path("data.csv"), "2");
    for (const name of written) {
      const file = desk.path(`out/student/${name}`);
      writeFileSync(file, readFileSync(file, "utf8").replace(/PUBLIC|^1$/, "SECRET edit"));
    }
    desk.warnings.length = 0;
    await desk.export(["a.ipynb"], options);
    const kept = desk.warnings.map((warning) => /kept as (.*)/.exec(warning)![1]);
    expect(kept.toSorted()).toEqual(filesIn(desk.path("out/edited")));
    expect(kept.map((file) => readFileSync(file, "utf8").includes("SECRET edit"))).toEqual([true, true]);
    expect(secretsIn(desk.path("out/student"))).toEqual([]);
  });

  test("are known as the students' under any name and with no record, so --out puts no solution there", async () => {
    renameSync(desk.path("out/student"), desk.path("第一周"));
    unlinkSync(desk.path(`第一周/${SAVED_RECORD}`));
    const before = filesIn(desk.path("第一周"));
    for (const out of ["第一周", "第一周/more", "new/student"]) {
      await expect(desk.export(["a.ipynb"], { out: desk.path(out) })).rejects.toThrow(
        "is a folder for students",
      );
    }
    expect(await evalbook(desk, "run", "a.ipynb", "--out", "第一周/b.ipynb")).toEqual({
      code: 1,
      output: expect.stringContaining("is a folder for students"),
    });
    await expect(prepareCourse(desk.path("第一周"))).rejects.toThrow("a working copy has the solutions");
    expect([findHandouts(desk.path("第一周")), findHandouts(packageRoot)]).toEqual([
      expect.stringContaining("第一周"),
      undefined,
    ]);
    expect(filesIn(desk.path("第一周"))).toEqual(before);
  });
});

test("a course file gives students nothing that is hidden, nor a left-out answer that their code needs", async () => {
  const desk = new Desk();
  const left = [
    text("## 1. 略"),
    code("const drawn = [1];"),
    code('drawn.push("SECRET".length);', [], "teacher"),
  ];
  const kept = [text("## 2. 留"), code("drawn.length;"), ...WITH_SECRETS.slice(1)];
  desk.write("a.ipynb", text("# Lesson"), ...left, text("## 3. PUBLIC"), ...kept);
  const courseOf = (entry: object) => {
    const lessons = [{ notebook: "a.ipynb", ...entry }];
    writeFileSync(desk.path("unit.json"), JSON.stringify({ version: 1, title: "单元", lessons }));
    return readCourse(desk.path("unit.json"));
  };
  const unit = courseOf({ sections: [3, 2] });
  for (const format of ["html", "ipynb", "site"] as const)
    await exportHandouts(unit, { out: desk.path("out"), run: false, format }, () => {});
  expect(["student", "site"].flatMap((name) => secretsIn(desk.path(`out/${name}`)))).toEqual([]);
  expect(desk.read("out/site/index.html")).toMatch(/<h1>单元[^]*href="01-a.html"/);
  expect(desk.read("out/student/01-a.ipynb")).toContain("const drawn");
  expect(desk.read("out/teacher/01-a.ipynb")).toContain("drawn.push");

  desk.write("a.ipynb", ...WITH_SECRETS, text("## 讨论"), code("answer + 1;"));
  expect(() => courseOf({ exercises: [] })).toThrow("要用到练习 1 的答案");
});

describe("a site", () => {
  const desk = deskWithLesson();
  const options = { format: "site" } as const;
  const parts = () => readdirSync(desk.path("out/site/parts"));
  const holds = (words: string) =>
    filesIn(desk.path("out/site")).some((file) => allTextOf(readFileSync(file)).includes(words));

  test("has nothing that is hidden, and no table of the user's, once the last export left it out", async () => {
    writeFileSync(desk.path("data.csv"), "OWN ROW");
    await desk.export(["a.ipynb"], { ...options, withData: true });
    expect([holds("PUBLIC"), holds("OWN ROW"), secretsIn(desk.path("out"))]).toEqual([true, true, []]);
    desk.write("b.ipynb", code("1;"));
    await desk.export(["b.ipynb"], options);
    expect(desk.warnings.at(-1)).toMatch(/a\.html holds your tables/);
    await desk.export(["a.ipynb"], options);
    expect([holds("PUBLIC"), holds("OWN ROW"), secretsIn(desk.path("out"))]).toEqual([true, false, []]);
    await expect(desk.export(["a.ipynb"], { ...options, edition: "teacher" })).rejects.toThrow(
      "student edition only",
    );
    await expect(desk.export(["a.ipynb"], { out: desk.path("out/site") })).rejects.toThrow(
      "is a folder for students",
    );
  });

  test("drops the parts that no page needs, and no file of anyone else's", async () => {
    const theirs = ["parts/0123456789abcdef.js", "notes.html"].map((name) => desk.path(`out/site/${name}`));
    for (const file of theirs) writeFileSync(file, "theirs");
    const before = parts();
    desk.write("b.ipynb", code("2;"));
    await desk.export(["b.ipynb"], options);
    // Its content and its notebook.
    expect([parts().length, before.filter((name) => !parts().includes(name)).length]).toEqual([
      before.length,
      2,
    ]);
    expect(theirs.map((file) => readFileSync(file, "utf8"))).toEqual(["theirs", "theirs"]);
  });
});

describeInBrowser("PowerPoint files", () => {
  const desk = deskWithLesson();
  const options = { format: "pptx" } as const;

  test("give students nothing that is hidden, marked or not, and keep an edited one", async () => {
    const marked = WITH_SECRETS.map((cell) => ({
      ...cell,
      metadata: { slideshow: { slide_type: "slide" }, ...cell.metadata },
    }));
    desk.write("b.ipynb", ...marked);
    writeWhole(desk.path("out/student/a.pptx"), "SECRET edit");
    await desk.export(["a.ipynb", "b.ipynb"], options);
    expect(secretsIn(desk.path("out/student"))).toEqual([]);
    for (const name of ["a.pptx", "b.pptx"]) {
      expect(allTextOf(readFileSync(desk.path(`out/student/${name}`)))).toContain("PUBLIC");
      expect(secretIn(readFileSync(desk.path(`out/teacher/${name}`)))).toBeDefined();
    }
    expect(secretsIn(desk.path("out/edited"))).toEqual(["SECRET edit"]);
  });

  test("are known by their edition under any name", async () => {
    renameSync(desk.path("out/teacher/b.pptx"), desk.path("out/student/c.pptx"));
    await desk.export(["a.ipynb"], { ...options, edition: "student" });
    expect(desk.warnings.at(-1)).toMatch(/c\.pptx is a teacher's edition/);
    unlinkSync(desk.path("out/student/c.pptx"));
    renameSync(desk.path("out/student"), desk.path("第一周"));
    await expect(desk.export(["a.ipynb"], { ...options, out: desk.path("第一周") })).rejects.toThrow(
      "is a folder for students",
    );
  });

  test("are not made for students of a cell with another tool's solution in it", async () => {
    desk.write("c.ipynb", text("题"), code("// begin solution\nSECRET;"));
    await expect(desk.export(["c.ipynb"], options)).rejects.toThrow('"begin solution" marks a part');
  });
});

test.each(["html", "ipynb"] as const)("grade puts no marks among the students' %s files", async (format) => {
  const desk = new Desk();
  writeNotebook(desk.path("a.ipynb"), homeworkLesson());
  await desk.export(["a.ipynb"], { format, edition: "student", static: true });
  writeWhole(desk.path("out/student/作业/张三.ipynb"), "");
  for (const out of [undefined, desk.path("out/student/marks/a.csv")]) {
    const grading = grade(desk.path("a.ipynb"), desk.path("out/student/作业"), { out, timeout: 1 }, () => {});
    await expect(grading).rejects.toThrow("is a folder for students");
  }
});

test("an output of the first release, which has no record, is kept once", async () => {
  const desk = new Desk();
  for (const title of ["一", "二", "三"]) {
    desk.write("a.ipynb", text(title));
    await desk.export(["a.ipynb"], { format: "ipynb", edition: "student" });
    if (title === "一") unlinkSync(desk.path(`out/student/${SAVED_RECORD}`));
  }
  expect(listFiles(desk.path("out/edited")).map((name) => desk.read(`out/edited/${name}`))).toEqual([
    expect.stringContaining("一"),
  ]);
});

test("run --out keeps a result that was edited, and no other", async () => {
  const desk = new Desk();
  desk.write("a.ipynb", code("Math.random()"));
  writeFileSync(desk.path("b.ipynb"), "mine");
  const run = async () => (await evalbook(desk, "run", "a.ipynb", "--out", "b.ipynb")).output;
  expect(desk.read(/kept as (.*)/.exec(await run())![1])).toBe("mine");
  expect(await run()).toMatch(/^✓[^\n]*\n$/);
  expect(listFiles(desk.path("edited"))).toHaveLength(1);
});

test("a teacher's notebook that lies among the students' files is warned of", async () => {
  const desk = new Desk();
  desk.write("a.ipynb", text("题"));
  desk.write("out/student/teacher/old.ipynb", text("答", "solution"));
  writeWhole(desk.path("out/student/broken.ipynb"), "{");
  await desk.export(["a.ipynb"], { format: "ipynb", edition: "student" });
  expect(desk.warnings).toEqual([expect.stringMatching(/old\.ipynb is a teacher's edition/)]);
});
