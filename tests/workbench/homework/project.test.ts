import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { answerFrom } from "../../../lib/workbench/homework/page/predictions";
import { readNotebook } from "../../../lib/workbench/lesson/files";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { HISTORY, LABELS, makeTerm, NEW_ROWS } from "../../../lib/workbench/lesson/project/orders";
import { readTerm, secretFileOf, termToHandOut } from "../../../lib/workbench/lesson/project/term";
import { npmCommand } from "../../../lib/workbench/setup/installing.mjs";
import { listFiles, readJson, writeJson } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { succeed, useTempDirs } from "../../support/commands";

const tempDir = useTempDirs();
const notebook = readNotebook(path.join(packageRoot, "notebooks/22-project.ipynb"));

function projectIn(course: string, folder = "notebooks"): Lesson {
  mkdirSync(path.join(course, folder));
  return new Lesson(notebook, path.join(course, folder, "22-project.ipynb"));
}

test("a secret gives the tables that it always gave, so last term's work can still be marked", () => {
  for (const [name, text] of makeTerm("practice").tables) {
    expect(text === readFileSync(path.join(packageRoot, "data", name), "utf8"), name).toBe(true);
  }
});

test("every digit of a secret counts, and another secret's labels are no better than a coin", () => {
  const labelsOf = (secret: string) => makeTerm(secret).tables.get(LABELS)!.match(/\d$/gm)!;
  const labels = labelsOf("0".repeat(64));
  for (const other of ["1".padEnd(64, "0"), "1".padStart(64, "0"), "practice"].map(labelsOf)) {
    expect(labels.filter((label, i) => label === other[i]).length / labels.length).toBeCloseTo(0.5, 1);
  }
});

test("the first student edition makes a secret, which no repository, tarball or working copy takes", async () => {
  const course = tempDir();
  const [lesson, said] = [projectIn(course), [] as string[]];
  const handOut = (one = lesson) => termToHandOut(one, "student", (text) => said.push(text))!;
  expect(termToHandOut(lesson, "teacher", () => {})).toBeUndefined();
  expect(() => readTerm(lesson)).toThrow("找不到期末项目的密钥");

  const { name, tables } = handOut();
  expect([...tables.keys()]).toEqual([HISTORY, NEW_ROWS]);
  expect(readJson(secretFileOf(lesson))).toEqual({ version: 1, secret: expect.stringMatching(/^\w{64}$/) });
  expect(handOut().name).toBe(name);
  expect(said).toEqual([expect.stringContaining("刚刚生成"), expect.stringContaining("已有")]);
  expect(handOut(projectIn(tempDir())).name).not.toBe(name);

  const { files } = readJson(path.join(packageRoot, "package.json"));
  writeJson(path.join(course, "package.json"), { name: "course", version: "1.0.0", files });
  writeFileSync(lesson.file, "");
  execFileSync("git", ["init", "--quiet"], { cwd: course });
  for (const listed of [
    await succeed(["git", "add", "--all", "--dry-run"], { cwd: course }),
    await succeed([...npmCommand(), "pack", "--dry-run", "--json", "--offline"], { cwd: course }),
    listFiles(course).join(),
  ]) {
    expect(listed.match(/22-project.ipynb|project.json/g)).toEqual(["22-project.ipynb"]);
  }
}, 120_000);

test("no secret is made in a students' folder, and a damaged or later one is left as it is", () => {
  const shared = projectIn(tempDir(), "学生");
  expect(() => termToHandOut(shared, "student", () => {})).toThrow("a folder for students");
  expect(existsSync(secretFileOf(shared))).toBe(false);

  const lesson = projectIn(tempDir());
  for (const [stored, fault] of [
    [{ version: 1, secret: "2026" }, "已损坏"],
    [{ version: 2 }, "更新版本"],
  ] as const) {
    writeJson(secretFileOf(lesson), stored);
    expect(() => termToHandOut(lesson, "student", () => {})).toThrow(fault);
    expect(readJson(secretFileOf(lesson))).toEqual(stored);
  }
});

const answerOf = (text: string) =>
  answerFrom(text.replaceAll("#", "T0123abcd-"), { answer: "", term: "T0123abcd", rows: 2 });

test.each([
  "编号,预测\n#1,1\n#2,0\n",
  '\uFEFF"编号","预测"\r\n"#2","0"\r\n"#1","1"\r\n,\r\n',
  ",编号,预测\n0,#1,1.0\n1,#2,0.0",
  "#1\tTrue\n#2\tFalse",
  Buffer.from("\uFEFFT0123abcd-1,1\r\nT0123abcd-2,0", "utf16le").toString(),
])("predictions are read by their 编号 from %j", (text) => {
  expect(new Function(`${answerOf(text)}; return predictions`)()).toEqual([
    { 编号: "T0123abcd-1", 预测: 1 },
    { 编号: "T0123abcd-2", 预测: 0 },
  ]);
});

test.each([
  ["", "只有 0 笔"],
  ["#1,1", "缺了 T0123abcd-2"],
  ["预测\n1\n0", "第 2 行没有新订单的编号"],
  ["#1,1\n#1,0", "已经出现过"],
  ["#1,1\n#3,0", "不在新订单里"],
  ["#1,0.93\n#2,0", "不要写概率"],
  ["#1,C1,35,0\n#2,C2,36,0", "有 3 列"],
  ["Tffffffff-1,1", "另一套表"],
  ["PK\u0003\u0004", "另存为 CSV"],
])("%j is refused: %s", (text, why) => expect(() => answerOf(text)).toThrow(why));
