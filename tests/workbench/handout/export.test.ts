import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { writeNotebook } from "../../../lib/workbench/lesson/files";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { chart, code, Desk, notebookOf, PIXEL, text } from "./notebooks";

function evalbookExport(desk: Desk, ...args: string[]) {
  const main = path.join(packageRoot, "dist/workbench/cli/main.js");
  return spawnSync(process.execPath, [main, "export", ...args], { cwd: desk.folder, encoding: "utf8" });
}

const linksIn = (page: string) =>
  [...page.matchAll(/<a [^>]*href="([^"]*)"/g)].map(([, href]) => decodeURIComponent(href));

describe("evalbook export", () => {
  test("runs a notebook once for both editions, warns of a failed claim and leaves the source alone", () => {
    const desk = new Desk();
    const stale = { output_type: "stream", name: "stdout", text: "旧的输出" } as const;
    desk.write(
      "我的 课.ipynb",
      code('import { claim } from "evalbook";\nrequire("fs").appendFileSync("runs", "x");', [stale]),
      code('console.log(6 * 7 + "号"); claim("一大于二", false);'),
    );
    const source = desk.read("我的 课.ipynb");
    const { status, stderr, stdout } = evalbookExport(desk, "我的 课.ipynb", "--out", "out");
    expect(stderr).toMatch(/Warning: 我的 课\.ipynb, cell 2 .*does not hold.*一大于二/);
    expect([status, desk.read("runs"), desk.read("我的 课.ipynb")]).toEqual([0, "x", source]);
    for (const edition of ["student", "teacher"]) {
      const page = desk.read(`out/${edition}/我的 课.html`);
      expect(page).toMatch(/42号[^]*✗/);
      expect(page).not.toContain("旧的输出");
      expect(stdout).toContain(path.join("out", edition, "我的 课.html"));
    }
  });

  test("stops at an error, names notebook and cell, and leaves the earlier handout intact", () => {
    const desk = new Desk();
    desk.write("a.ipynb", text("# 题"), code('throw new Error("坏了")', [chart("课上的图")]));
    expect(evalbookExport(desk, "a.ipynb", "--out", "out", "--no-run", "--edition", "student").status).toBe(
      0,
    );
    const earlier = desk.read("out/student/a.html");
    expect(earlier).toContain("课上的图");

    const { status, stderr } = evalbookExport(desk, "a.ipynb", "--out", "out");
    expect(stderr).toMatch(/a\.ipynb, cell 2 [^]*坏了[^]*--no-run/);
    expect([status, desk.read("out/student/a.html")]).toEqual([1, earlier]);
    expect(readdirSync(desk.path("out"))).toEqual(["student"]);
  });
});

describe("the student edition", () => {
  test("has no trace of solution or teacher cells in any file", async () => {
    const desk = new Desk();
    desk.write(
      "a.ipynb",
      text("# 机密标题", "teacher"),
      text("# 题\n\n**练习 1**　做一做", "exercise"),
      {
        ...text("## 机密\n\n![](attachment:a.png) $x$", "solution"),
        attachments: { "a.png": { "image/png": PIXEL } },
      },
      code("// 机密", [chart("机密")], "exercise", "Solution "),
    );
    await desk.export(["a.ipynb"]);
    for (const name of readdirSync(desk.path("out/student"))) {
      const page = desk.read(`out/student/${name}`);
      expect(
        page.match(/机密|解答|教师|\bsolution|teacher|image\/png;base64|附图|KaTeX_/)?.[0],
      ).toBeUndefined();
    }
    expect(desk.read("out/student/a.html")).toContain("做一做");
    expect(desk.read("out/teacher/a.html")).toMatch(/教师备注[^]*机密标题[^]*解答[^]*机密/);
  });

  test("warns of a cell that was never run", async () => {
    const desk = new Desk();
    desk.write("a.ipynb", text("题"), { ...code("1"), execution_count: null });
    await desk.export(["a.ipynb"]);
    expect(desk.warnings).toEqual([expect.stringMatching(/cell 2 .*has not been run/)]);
  });
});

describe("an edition's folder", () => {
  async function twoLessons() {
    const desk = new Desk();
    const links = "[乙](<2 第二课.ipynb#小结>) [丙](3.ipynb) [源码](../lib/index.ts) [本课](#小结)";
    desk.write("1.ipynb", text(`# 甲\n\n${links}\n\n## 小结`), code("a", [chart("图甲")]));
    desk.write("2 第二课.ipynb", text("# 乙\n\n## 小结"), code("b", [chart("图乙")]));
    await desk.export(["1.ipynb", "2 第二课.ipynb"], { edition: "student" });
    return desk;
  }

  test("has links that lead to what was exported, and no others", async () => {
    const desk = await twoLessons();
    expect(new Set(linksIn(desk.read("out/student/1.html")))).toEqual(
      new Set(["index.html", "#s-小结", "2 第二课.html#s-小结", "2 第二课.html"]),
    );
    const course = desk.read("out/student/course.html");
    const ids = [...course.matchAll(/<\w+ id="([^"]*)"/g)].map(([, id]) => `#${id}`);
    expect(ids).toEqual([...new Set(ids)]);
    expect(ids).toEqual(expect.arrayContaining(linksIn(course)));
    expect(course.match(/id="plotly-basic"/g)).toHaveLength(1);
    expect(desk.read("out/student/index.html")).not.toContain('id="plotly-basic"');
  });

  test("is the same after one notebook is exported again as after a full export", async () => {
    const desk = await twoLessons();
    const pages = () => readdirSync(desk.path("out/student")).map((name) => desk.read(`out/student/${name}`));
    desk.write("2 第二课.ipynb", text("# 乙\n\n## 小结\n\n改过了"));
    await desk.export(["2 第二课.ipynb"], { edition: "student" });
    const afterOne = pages();
    expect(desk.read("out/student/course.html")).toMatch(/图甲[^]*改过了/);
    await desk.export(["1.ipynb", "2 第二课.ipynb"], { edition: "student" });
    expect(pages().map((page, i) => page === afterOne[i])).toEqual([true, true, true, true, true]);
  });

  test("is the same when the lessons are exported one at a time, but for a page that was edited", async () => {
    const desk = await twoLessons();
    const first = desk.read("out/student/1.html");
    const oneByOne = { edition: "student", out: desk.path("one") } as const;
    for (const name of ["1.ipynb", "2 第二课.ipynb"]) await desk.export([name], oneByOne);
    expect(desk.read("one/student/1.html") === first).toBe(true);

    writeFileSync(desk.path("one/student/1.html"), `${first}改过`);
    desk.write("3.ipynb", text("# 丙"));
    await desk.export(["3.ipynb"], { ...oneByOne, static: true });
    expect(desk.read("one/student/1.html").endsWith("改过")).toBe(true);
    expect(desk.read("one/student/2 第二课.html")).toMatch(/rel="next" href="3.html"[^]*id="part-worker"/);
  });

  test("carries the notices of its code, fonts and data on every page, static or live", async () => {
    const desk = new Desk();
    desk.write(
      "1.ipynb",
      text("$x$"),
      code("loadSentences()", [chart("图")]),
      code("loadWine()", [], "solution"),
    );
    for (const isStatic of [true, false]) {
      await desk.export(["1.ipynb"], { edition: "student", static: isStatic });
      for (const page of ["1", "course"].map((name) => desk.read(`out/student/${name}.html`))) {
        const notices = /id="licences">([^]*?)<\/script>/.exec(page)![1];
        for (const name of [
          "evalbook",
          "fflate",
          "plotly.js-dist",
          "katex",
          ...(isStatic ? [] : ["core-js"]),
        ]) {
          expect(notices).toMatch(new RegExp(`^${name} \\d.*\\n+[^]{0,200}copyright`, "im"));
        }
        expect(notices).toMatch(/SIL Open Font License[^]*Changes from the sources/);
        const credits = /<footer class="credits">[^]*?<\/footer>/.exec(page)![0];
        expect(credits).toMatch(/Kotzias.*creativecommons\.org/);
        expect(credits).not.toContain("Wine");
      }
    }
    await desk.export(["1.ipynb"], { edition: "student", format: "ipynb" });
    await desk.export(["out/student/1.ipynb"], {
      edition: "student",
      format: "ipynb",
      out: desk.path("again"),
    });
    expect(desk.read("again/student/1.ipynb").match(/Kotzias|Wine/g)).toEqual(["Kotzias"]);
  });

  test("forgets a deleted handout, and takes in no teacher's page", async () => {
    const desk = await twoLessons();
    rmSync(desk.path("out/student/2 第二课.html"));
    desk.write("9.ipynb", text("机密", "teacher"));
    await desk.export(["9.ipynb"], { edition: "teacher" });
    writeFileSync(desk.path("out/student/9.html"), desk.read("out/teacher/9.html"));
    await desk.export(["1.ipynb"], { edition: "student" });
    expect(desk.read("out/student/course.html")).not.toMatch(/图乙|机密/);
    expect(desk.warnings.join()).toMatch(/9\.html is a teacher's edition/);
  });

  test("keeps an index of the instructor's own, also from a notebook named index", async () => {
    const desk = await twoLessons();
    writeFileSync(desk.path("out/student/index.html"), "我的主页");
    desk.write("index.ipynb", text("# 首页"));
    await desk.export(["index.ipynb"], { edition: "student" });
    expect(desk.read("out/student/index.html")).toBe("我的主页");
    expect(desk.read("out/student/index-notebook.html")).toContain("首页");
    expect(desk.warnings.join()).toContain("was not made by evalbook");
  });
});

describe("before anything is run or written, the export refuses", () => {
  const desk = new Desk();
  const good = desk.write("a.ipynb", code("1"));
  desk.write("other/A.ipynb", code("2"));
  desk.write("mine/student/a.ipynb", code("3"));
  writeFileSync(desk.path("notes.txt"), "只是文字");
  writeFileSync(desk.path("data.json"), "{}");
  writeNotebook(desk.path("py.ipynb"), notebookOf([code("1")], { name: "python3", language: "python" }));
  const asNotebooks = { format: "ipynb", out: desk.path("mine") } as const;

  test.each([
    ["a file that is not a notebook", [good, "notes.txt"], {}, /notes\.txt is not a Jupyter notebook/],
    ["other JSON", ["data.json"], {}, /data\.json is not a Jupyter notebook/],
    ["a missing file", ["none.ipynb"], {}, /none\.ipynb does not exist/],
    ["two notebooks of one name", [good, "other/A.ipynb"], {}, /would become the same handout/],
    ["to run another language", ["py.ipynb"], { run: true }, /python notebook.*--no-run/],
    ["an --out that is a file", [good], { out: desk.path("notes.txt") }, /is a file, not a folder/],
    ["to overwrite the source", ["mine/student/a.ipynb"], asNotebooks, /is the notebook being exported/],
    ["to overwrite another notebook", [good], asNotebooks, /a notebook that no export made/],
    ["a PDF of notebooks", [good], { format: "ipynb", pdf: true }, /--pdf prints the HTML/],
    ["a time limit that is no number", [good], { timeout: NaN }, /--timeout needs/],
  ])("%s", async (_, names, options, message) => {
    await expect(desk.export(names, options)).rejects.toThrow(message);
    expect([existsSync(desk.path("out")), existsSync(desk.path("mine/teacher"))]).toEqual([false, false]);
  });
});
