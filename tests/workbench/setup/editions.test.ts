import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readNotebook, writeNotebook } from "../../../lib/workbench/lesson/files";
import { parseNotebook } from "../../../lib/workbench/lesson/json";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { shippedFiles } from "../../../lib/workbench/setup/shipped";
import { listFiles, readJson, writeJson } from "../../../lib/workbench/system/files.mjs";
import { listLessons } from "../../../lib/workbench/system/course";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { start, succeed, useTempDirs } from "../../support/commands";
import { fakeInstall } from "../../support/package";
import { notebookOf, text } from "../handout/notebooks";
import { secretIn, WITH_SECRETS } from "../handout/secrets";

const tempDir = useTempDirs();
const LESSONS = ["notebooks/01-a.ipynb", "notebooks/02-b.ipynb"];
const RECORD = ".evalbook-copy.json";
const env = { EVALBOOK_BACKEND: "wasm", EVALBOOK_HOME: "" };

let root: string;
let evalbook: string[];
beforeAll(() => ({ root, evalbook } = fakeInstall(tempDir(), { tiny: true })));

function release(words: string) {
  for (const name of LESSONS)
    writeNotebook(path.join(root, name), notebookOf([...WITH_SECRETS, text(words)]));
}

async function newCopy(...flags: string[]) {
  const dir = tempDir();
  const at = (file: string) => path.join(dir, file);
  const run = (...args: string[]) => succeed([...evalbook, ...args], { cwd: dir, env });
  const update = (...more: string[]) => run("setup", ".", "--copy-only", ...more);
  const read = (file: string) => readFileSync(at(file), "utf8");
  const withSecrets = () =>
    listFiles(dir).filter((file) => file !== "dist/vendor" && secretIn(readFileSync(at(file))));
  release("first");
  await update(...flags);
  return { dir, at, run, update, read, withSecrets };
}

test("restore with no argument lists what differs from the originals, and changes nothing", async () => {
  const { at, run, read } = await newCopy();
  expect(await run("restore")).toBe("Every file of the course is the original.\n");
  writeFileSync(at(LESSONS[0]), "my answers");
  writeNotebook(at(LESSONS[1]), { ...readNotebook(at(LESSONS[1])), metadata: {} });
  rmSync(at("LICENSE"));
  writeFileSync(at("notebooks/mine.ipynb"), "mine");
  expect((await run("restore")).trim().split("\n")).toEqual([
    "LICENSE (deleted)",
    `${path.normalize(LESSONS[0])} (edited)`,
    `${path.normalize(LESSONS[1])} (the same text, with other outputs or settings)`,
    expect.stringContaining("Nothing was changed"),
  ]);
  expect([read(LESSONS[0]), existsSync(at("edited"))]).toEqual(["my answers", false]);
});

test("a student's copy has no secret: new, updated, restored, or with a damaged record", async () => {
  const { at, run, update, read, withSecrets } = await newCopy();
  expect([withSecrets(), read(LESSONS[0])]).toEqual([[], expect.stringContaining("学号")]);

  writeFileSync(at(LESSONS[0]), "my answers");
  release("second");
  expect((await update()).match(/(?<=Kept your )\S+/g)).toEqual([`${LESSONS[0]}.`]);
  expect([withSecrets(), ...LESSONS.map(read)]).toEqual([
    [],
    "my answers",
    expect.stringContaining("second"),
  ]);

  writeFileSync(at(RECORD), "{");
  expect(await run("restore", "1", "2")).toMatch(/Restored .*01-a.*\n.*02-b.ipynb is the original already/);
  expect([withSecrets(), read(LESSONS[0])]).toEqual([[], read(LESSONS[1])]);
});

test("a teacher's copy keeps its solutions until it is asked to be a student's, and can have them back", async () => {
  const { dir, at, run, update, read, withSecrets } = await newCopy("--edition", "teacher");
  release("second");
  await run("restore", "1");
  expect([withSecrets(), read(LESSONS[1])]).toEqual([LESSONS, expect.stringContaining("second")]);

  // As the first format has it.
  writeJson(at(RECORD), readJson(at(RECORD)).files);
  release("third");
  await update();
  expect([withSecrets(), read(LESSONS[1])]).toEqual([LESSONS, expect.stringContaining("third")]);

  writeFileSync(at(LESSONS[0]), "my SECRET");
  expect(await update("--edition", "student")).toContain("01-a.ipynb, which is the teacher's edition");
  expect([withSecrets(), existsSync(at("edited"))]).toEqual([[LESSONS[0]], false]);
  await update("--edition", "teacher");
  expect([withSecrets(), read(LESSONS[0])]).toEqual([LESSONS, "my SECRET"]);

  writeJson(at(RECORD), { version: 99 });
  release("fourth");
  expect(await start([...evalbook, "setup", dir, "--copy-only"], { env }).ended).toEqual({
    code: 1,
    output: expect.stringContaining("a later evalbook"),
  });
  expect(read(LESSONS[1])).toContain("third");
});

test("the course's own student edition has every lesson, and no page that works an exercise", () => {
  const files = shippedFiles("student");
  for (const file of listLessons(packageRoot)) {
    const copy = String(files.get(`notebooks/${path.basename(file)}`));
    const lesson = new Lesson(readNotebook(file), file);
    const stored = new Lesson(parseNotebook(copy, file), file);
    expect([lesson.hasSecrets, stored.hasSecrets, stored.isHandedOut]).toEqual([true, false, true]);
    expect(copy).not.toContain("hardCoded");
  }
  const docs = readdirSync(path.join(packageRoot, "docs")).filter((name) => files.has(`docs/${name}`));
  expect(docs).toContain("api.md");
  expect(
    docs.filter((name) => /tagged `solution`|function errorRate/.test(String(files.get(`docs/${name}`)))),
  ).toEqual([]);
});
