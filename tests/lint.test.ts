import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { packageRoot } from "../lib/workbench/system/paths.mjs";

const eslint = new ESLint({ cwd: packageRoot });
const isBarred = async (code, folder, why) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `lib/${folder}/example.ts` });
  return messages.some(({ message }) => why.test(message));
};

test.each([
  'import "node:fs";',
  'export * from "fs/promises";',
  'await import("path");',
  'require("cephes");',
  'Buffer.from("");',
  "globalThis.process.exit();",
  "setImmediate(String);",
  "String(__dirname);",
])("code that runs in a browser may not say %s", async (code) => {
  const inBrowser = [
    "core",
    "models",
    "workbench/charts",
    "workbench/homework/page",
    "workbench/handout/page/live",
  ];
  for (const folder of [...inBrowser, "core/platform", "workbench/cli"]) {
    expect(await isBarred(code, folder, /Node/), folder).toBe(inBrowser.includes(folder));
  }
});

test.each([
  ["inference", "../evaluation/cross-validate", false],
  ["evaluation", "../inference/index", true],
  ["metrics", "../models/index", true],
  ["own-data/read", "../../index", true],
  ["display", "../workbench/lesson/lesson", true],
  ["workbench/lesson", "../../core/html", false],
  ["workbench/lesson", "../../core/random", true],
  ["workbench/homework/page", "../../handout/page/dom", false],
  ["workbench/handout/page/live", "../../../homework/page/panel", true],
  ["workbench/system", "../setup/prepare", true],
  ["workbench/a-new-room", "../system/files.mjs", true],
])("an import in %s of %s is barred: %s", async (folder, target, expected) => {
  for (const code of [`import "${target}";`, `export * from "${target}";`, `await import("${target}");`]) {
    expect(await isBarred(code, folder, /one way/), code).toBe(expected);
  }
});
