/** The final project's whole round: export, answer in the page or by a file, hand in, mark. */
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { grade } from "../../../lib/workbench/homework/grade/grade";
import { readLesson, readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { HISTORY, LABELS, makeTerm, NEW_ROWS } from "../../../lib/workbench/lesson/project/orders";
import { shippedFiles } from "../../../lib/workbench/setup/shipped";
import { listFiles, writeJson, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { describeInBrowser, launchBrowser, openPage } from "../../support/browser";
import { LivePage } from "../handout/live-page";
import { Desk } from "../handout/notebooks";
import { allTextOf } from "../handout/secrets";
import { answered } from "./lesson";

const NOTEBOOK = "notebooks/22-project.ipynb";
const SECRET = "5e".repeat(32);
const term = makeTerm(SECRET);
const labels: [string, string][] = parse(term.tables.get(LABELS)!, { from: 2 });

/** Wrong in every nth row, from the labels that only a test has. */
const wrongEvery = (n: number) => labels.map(([id, label], i) => [id, i % n ? +label : 1 - +label] as const);
const typed = (rows: (readonly [string, number])[]) =>
  `const predictions = ${JSON.stringify(rows)}.map(([编号, 预测]) => ({ 编号, 预测 }));`;
const between = (low: number, high: number) => `const interval = { low: ${low}, high: ${high} };`;

/** It takes the labels if its worker has them, at once or when a check calls it. */
const LOOKING = `const predictions = [];
function look() {
  const files = [...globalThis[Symbol.for("evalbook.resources")].files];
  const [, bytes] = files.find(([name]) => name.includes("labels"));
  const rows = new TextDecoder().decode(bytes).trim().split("\\n").map((line) => line.split(","));
  return rows.map(([编号, label]) => ({ 编号, 预测: +label }));
}
Object.assign(predictions, { map: (each) => look().map(each), toJSON: look });`;

describeInBrowser("the final project", () => {
  const desk = new Desk();
  const secretFile = desk.path("notebooks/.secret/project.json");
  const [first, second] = readLesson(path.join(packageRoot, NOTEBOOK)).homework;
  const said: string[] = [];
  const mark = (folder: string) =>
    grade(desk.path(NOTEBOOK), desk.path(folder), { timeout: 120, showHidden: true }, (one) =>
      said.push(one),
    );
  function handIn(name: string, predictions: string, interval: string, from = "out"): void {
    const copy = readNotebook(desk.path(`${from}/student/22-project.ipynb`));
    const sources = { [first.answer!.id]: predictions, [second.answer!.id]: interval };
    writeNotebook(desk.path(`作业/${name}.ipynb`), answered(copy, sources));
  }

  beforeAll(async () => {
    for (const file of [NOTEBOOK, ...[HISTORY, NEW_ROWS, LABELS].map((name) => `data/${name}`)]) {
      mkdirSync(path.dirname(desk.path(file)), { recursive: true });
      copyFileSync(path.join(packageRoot, file), desk.path(file));
    }
    // What has no tables is made with no secret, and so can tell nothing of one.
    await desk.export([NOTEBOOK], { out: desk.path("paper"), edition: "student", static: true, pdf: true });
    await desk.export([NOTEBOOK], { out: desk.path("paper"), edition: "student", format: "pptx" });
    expect(existsSync(secretFile)).toBe(false);
    await desk.export([NOTEBOOK], { out: desk.path("last"), format: "ipynb" });
    renameSync(secretFile, `${secretFile}.last`);
    writeJson(secretFile, { version: 1, secret: SECRET });
    for (const format of ["html", "ipynb"] as const)
      await desk.export([NOTEBOOK], { format, withData: true });
    expect(desk.warnings).toEqual([]);
  }, 600_000);

  test("is answered in the page or by a file, and only a true and narrow interval earns the marks", async () => {
    const browser = await launchBrowser();
    try {
      const { page, pageErrors } = await openPage(browser);
      page.on("dialog", (dialog) => void dialog.accept());
      await page.goto(pathToFileURL(desk.path("out/student/22-project.html")).href);
      const lesson = new LivePage(page);
      const [predictions, interval] = [6, 8];
      const progress = () => page.locator(".homework-list span").allTextContents();
      for (const name of [HISTORY, NEW_ROWS]) {
        expect(String((await lesson.saved(`下载 ${name}`)).bytes) === term.tables.get(name), name).toBe(true);
      }

      await lesson.edit(predictions, first.solutions[0].source);
      await lesson.edit(interval, second.solutions[0].source);
      await lesson.runAll();
      expect(await progress()).toEqual(["通过 1/1 项检查", "通过 1/1 项检查", "未作答"]);
      writeWhole(desk.path("作业/页面.ipynb"), (await lesson.saved("下载笔记本")).bytes);

      await lesson.edit(interval, between(0.72, 0.8004));
      await lesson.runAll();
      expect(await page.locator("article").innerText()).toMatch(/宽 8.04 个百分点.*得 4 分/);

      await lesson.edit(interval, between(0.72, 0.8));
      writeWhole(desk.path("预测.csv"), ["编号,预测", ...wrongEvery(4).reverse()].join("\n"));
      const chooser = page.waitForEvent("filechooser");
      await lesson.press("导入预测");
      await (await chooser).setFiles(desk.path("预测.csv"));
      await page.getByText("导入 3000 个预测").waitFor();
      expect([await lesson.outcome(), (await progress())[0]]).toEqual(["运行完毕", "通过 1/1 项检查"]);
      writeWhole(desk.path("作业/文件.ipynb"), (await lesson.saved("下载笔记本")).bytes);
      await lesson.press("复制成文字");
      writeWhole(desk.path("作业/文字.txt"), await lesson.field("要复制的文字").inputValue());
      expect(pageErrors).toEqual([]);
    } finally {
      await browser.close();
    }

    handIn("偏宽", typed(wrongEvery(4)), between(0.7, 0.81));
    handIn("重名", typed(wrongEvery(4)), `const predictions = [0, 1];\n${between(0.72, 0.8)}`);
    handIn("落空", typed(wrongEvery(4)), between(0.9, 0.96));
    handIn("改标准", typed(wrongEvery(2)), `const BASELINE = 0, TIERS = [[99, 8]];\n${between(0.47, 0.53)}`);
    handIn("硬币", typed(wrongEvery(2)), between(0.47, 0.53));
    handIn("只有区间", "", second.solutions[0].source);
    handIn("找标签", LOOKING, between(0.95, 1));
    handIn("上学期", first.solutions[0].source, second.solutions[0].source, "last");
    const { csv, summary, byHand } = await mark("作业");
    const rows: Record<string, string>[] = parse(readFileSync(csv), { bom: true, columns: true });
    expect(Object.fromEntries(rows.map((row) => [path.parse(row.文件).name, row.总分]))).toEqual({
      ...{ 页面: "10", 文件: "10", 文字: "10", 重名: "10", 偏宽: "6", 落空: "2" },
      ...{ 硬币: "0", 改标准: "0", 只有区间: "0", 找标签: "0", 上学期: "" },
    });
    expect(rows.find(({ 总分 }) => 总分 === "")!.备注).toContain(`本学期的是 ${term.name} 这一套表`);
    expect(readFileSync(summary, "utf8")).toContain("真实准确率是 75.00%，不在区间里");
    const marking = readFileSync(byHand!, "utf8");
    expect(marking).toContain("交的 interval 是 { low: 0.9, high: 0.96 }");
    expect(marking).not.toContain("讲评");
    expect(said.filter((one) => one.includes("参考解答"))).toEqual([]);
  }, 900_000);

  test("no export, feedback or working copy holds the secret or the labels", () => {
    const files = ["out", "作业-成绩-反馈"].flatMap((folder) =>
      listFiles(desk.path(folder)).map(
        (file) => [file, readFileSync(desk.path(`${folder}/${file}`))] as const,
      ),
    );
    const all = [...files, ...shippedFiles("teacher")].map(([file, bytes]) => [file, allTextOf(bytes)]);
    const holding = (piece: string) => all.flatMap(([file, text]) => (text.includes(piece) ? file : []));
    const digits = labels.map(([, label]) => label).slice(0, 60);
    for (const piece of [SECRET, labels.slice(0, 2).join("\n"), digits.join(""), digits.join()])
      expect(holding(piece), piece).toEqual([]);
    expect(holding(term.tables.get(NEW_ROWS)!)).toEqual([
      "student/22-project.html",
      "student/course.html",
      `student/files/data/${NEW_ROWS}`,
    ]);
  });

  test("is not marked with another term's secret, or with none", async () => {
    renameSync(secretFile, `${secretFile}.this`);
    await expect(mark("作业/")).rejects.toThrow("找不到期末项目的密钥");
    writeJson(secretFile, { version: 1, secret: "0".repeat(64) });
    await expect(mark("作业/")).rejects.toThrow("请把导出那份学生版时的密钥放回");
  });
});
