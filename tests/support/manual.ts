/** Follows the teacher's manual as its reader would, with the commands and files of its own code blocks. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { zipSync } from "fflate";
import MarkdownIt from "markdown-it";
import type { Browser } from "playwright-core";
import { expect } from "vitest";
import { readLesson, writeNotebook } from "../../lib/workbench/lesson/files";
import { formatNotebook } from "../../lib/workbench/lesson/json";
import { IDENTITY, identityText, marksOf } from "../../lib/workbench/lesson/marks";
import type { Cell, Notebook } from "../../lib/workbench/lesson/notebook";
import { writeWhole } from "../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { workbook } from "../own-data/read/table-files";
import { LivePage } from "../workbench/handout/live-page";
import { settled } from "../workbench/handout/slides/slides";
import { launchBrowser, openPage } from "./browser";
import { succeed } from "./commands";
import { codeCell, notebookOf } from "./notebooks";

export const MANUAL = readFileSync(path.join(packageRoot, "docs/teacher-manual.md"), "utf8");

/** Each code block, with the paragraph that leads to it. */
const BLOCKS = new MarkdownIt()
  .parse(MANUAL, {})
  .flatMap(({ type, info, content }, i, all) =>
    type === "fence" ? { info, content: content.trim(), lead: all[i - 2].content } : [],
  );

export const COMMANDS = BLOCKS.filter(({ info }) => info === "sh").flatMap(({ content }) =>
  content.split("\n"),
);

const UNIT = "handouts/two-periods";
const HOMEWORK = "02-k-fold.html";
const OWN = "notebooks/my-homework.ipynb";
const CLASS = [
  { name: "赵一", number: "2026001" },
  { name: "钱二", number: "2026002" },
  { name: "孙三", number: "2026003" },
];

/** A student's notebook with these answers, by the ids of their cells, and words in every box. */
function handedIn(copy: Notebook, student: number, answers: Record<string, string>): Uint8Array {
  const cells = copy.cells.map((cell) => {
    const { text } = marksOf(cell.metadata);
    const words = text === IDENTITY ? identityText(CLASS[student]) : `第 ${student} 种看法`;
    return { ...cell, source: text ? words : (answers[cell.id!] ?? cell.source) };
  });
  return Buffer.from(formatNotebook({ ...copy, cells }));
}

/** The instructor, in a course's folder. */
class Reader {
  constructor(
    readonly folder: string,
    readonly browser: Browser,
  ) {}

  path = (file: string) => path.join(this.folder, file);
  read = (file: string) => readFileSync(this.path(file), "utf8");
  marks = (file: string): Record<string, string>[] => parse(this.read(file), { bom: true, columns: true });

  async open(file: string) {
    const { page } = await openPage(this.browser);
    await page.goto(pathToFileURL(this.path(file)).href);
    return page;
  }

  /** The notebook that a student gets from a page. */
  async download(file: string): Promise<Notebook> {
    const page = await this.open(file);
    const notebook = await new LivePage(page).notebook();
    await page.close();
    return notebook;
  }

  /** The solutions of a lesson, by the ids of its answer cells. */
  solutions(file: string): Record<string, string> {
    const { homework } = readLesson(this.path(file));
    return Object.fromEntries(
      homework.flatMap(({ answer, solutions }) =>
        answer ? [[answer.id, solutions.map(({ source }) => source).join("\n")]] : [],
      ),
    );
  }
}

type Step = (reader: Reader, run: () => Promise<string>) => Promise<void>;

const exportUnit: Step = async (reader, run) => {
  await run();
  const page = await reader.open(`${UNIT}/teacher/index.html`);
  await page.getByRole("link", { name: /^第 1 课/ }).click();
  expect(await page.locator("article").textContent()).toContain("时间安排");
  await page.getByRole("button", { name: "放映" }).click();
  await settled(page);
  await page.keyboard.press("PageDown");
  await page.locator('[aria-roledescription="slide"][aria-label^="2 / "]:visible').waitFor();
  await page.close();
};

const exportOwnCourse: Step = async (reader, run) => {
  const { content } = BLOCKS.find(({ info }) => info === "json")!;
  // As Notepad may save it.
  writeWhole(reader.path("我的课.json"), `\uFEFF${content.replaceAll("\n", "\r\n")}`);
  await run();
  const { title, teacher } = JSON.parse(content);
  expect(reader.read("handouts/我的课/student/index.html")).toMatch(new RegExp(`${title}[^]*${teacher}`));
};

const exportSite: Step = async (reader, run) => {
  await run();
  expect(reader.read(`${UNIT}/site/index.html`)).toContain(`href="${HOMEWORK}`);
};

/** The first student has the solutions, the second has left the starters, and the third hands in nothing. */
const markUnit: Step = async (reader, run) => {
  const copy = await reader.download(`${UNIT}/student/${HOMEWORK}`);
  const solutions = reader.solutions("notebooks/02-k-fold.ipynb");
  const files = { "a.ipynb": handedIn(copy, 0, solutions), "b.ipynb": handedIn(copy, 1, {}) };
  writeWhole(reader.path("作业/2/学习通.zip"), zipSync(files));
  const roster = [["学号", "姓名"], ...CLASS.map(({ number, name }) => [number, name])];
  writeWhole(reader.path("名单.xlsx"), workbook({ 名单: roster }));
  await run();
  expect(reader.marks("作业/2-成绩.csv").map(({ 备注 }) => 备注)).toEqual(
    [/^总分未定/, /^总分未定.*未作答/, /^未交/].map((note) => expect.stringMatching(note)),
  );
  for (const [, name] of MANUAL.matchAll(/^\| `(2-成绩[^`]*)`/gm))
    expect(existsSync(reader.path(`作业/${name}`)), name).toBe(true);
};

const mergeHandMarks: Step = async (reader, run) => {
  let given = 0;
  for (const [i, name] of ["小王", "小李"].entries()) {
    const page = await reader.open("作业/2-成绩-人工批改.html");
    await page.getByLabel("我批改").selectOption({ label: `2 人分工的第 ${i + 1} 份` });
    await page.getByLabel("批改人").fill(name);
    await page.keyboard.press("Enter");
    // Each has one student, and so one answer under each question's tab.
    given = await page.getByRole("navigation", { name: "题目" }).getByRole("button").count();
    await page.keyboard.type("1\n".repeat(given));
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "下载批改" }).click(),
    ]);
    await file.saveAs(reader.path(file.suggestedFilename()));
    await page.close();
  }
  expect(await run()).toContain("人工批改已经完成");
  const rows = reader.marks("作业/2-成绩.csv");
  const forCode = Object.keys(rows[0]).reduce(
    (sum, head) => sum + Number(/（(\d+) 分）/.exec(head)?.[1] ?? 0),
    0,
  );
  expect(Math.min(forCode, given)).toBeGreaterThan(0);
  expect(rows.map(({ 总分 }) => 总分)).toEqual([`${forCode + given}`, `${given}`, ""]);
};

const exportProject: Step = async (reader, run) => {
  await run();
  expect(existsSync(reader.path("notebooks/.secret/project.json"))).toBe(true);
};

const markProject: Step = async (reader, run) => {
  const copy = await reader.download("handouts/student/22-project.html");
  writeWhole(reader.path("作业/项目/a.ipynb"), handedIn(copy, 0, {}));
  expect(await run()).toContain("批改了 1 份");
};

/** Each cell is a block whose paragraph names its tags. */
const exportOwnExercise: Step = async (reader, run) => {
  const cells = BLOCKS.filter(({ lead }) => lead?.includes("标签 `")).map(({ info, content, lead }): Cell => {
    const metadata = { tags: [...lead.matchAll(/`(\w+)`/g)].map(([, tag]) => tag) };
    return info === "ts"
      ? codeCell(content, { metadata })
      : { cell_type: "markdown", source: content, metadata };
  });
  writeNotebook(reader.path(OWN), notebookOf(...cells));
  expect(await run()).not.toContain("Warning");
};

/** The second student returns the value that the visible check wants. */
const markOwnExercise: Step = async (reader, run) => {
  const copy = await reader.download("handouts/student/my-homework.html");
  const solutions = reader.solutions(OWN);
  const hardCoded = { [Object.keys(solutions)[0]]: "const errorRate = () => 0.25;" };
  for (const [i, answers] of [solutions, hardCoded].entries())
    writeWhole(reader.path(`作业/自编/${i}.ipynb`), handedIn(copy, i, answers));
  await run();
  expect(reader.marks("作业/自编-成绩.csv").map(({ 总分 }) => 总分)).toEqual(["3", "1"]);
};

/** What the reader does before and after each command. A path is that of the test which runs the command instead. */
export const STEPS: [RegExp, Step | string][] = [
  [/ export --course two-periods --no-run$/, exportUnit],
  [/ export --course 我的课/, exportOwnCourse],
  [/ lab$/, "tests/workbench/lab/start.slow.test.ts"],
  [/ restore \d+$/, "tests/workbench/cli/commands.slow.test.ts"],
  [/ --format site/, exportSite],
  [/ grade .*名单.xlsx$/, markUnit],
  [/ grade .* --marks /, mergeHandMarks],
  [/ export .*project/, exportProject],
  [/ grade .*project/, markProject],
  [/ export .*my-homework/, exportOwnExercise],
  [/ grade .*my-homework/, markOwnExercise],
  [/ doctor$/, "tests/workbench/cli/commands.slow.test.ts"],
];

/**
 * Runs the manual's commands in order.
 * @param evalbook The program and arguments that stand for `node evalbook.mjs`.
 * @param folder A teacher's working copy, in which nothing has been exported yet.
 * @param only The commands to run.
 */
export async function walkManual(
  evalbook: string[],
  folder: string,
  env: NodeJS.ProcessEnv,
  only: RegExp,
): Promise<void> {
  const reader = new Reader(folder, await launchBrowser());
  try {
    for (const command of COMMANDS.filter((one) => only.test(one))) {
      const [, step] = STEPS.find(([pattern]) => pattern.test(command))!;
      const run = () => succeed([...evalbook, ...command.split(" ").slice(2)], { cwd: folder, env });
      if (typeof step !== "string") await step(reader, run);
    }
  } finally {
    await reader.browser.close();
  }
}
