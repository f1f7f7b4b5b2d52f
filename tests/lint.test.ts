import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { packageRoot } from "../lib/workbench/system/paths.mjs";

const eslint = new ESLint({ cwd: packageRoot });
const isBarred = async (code, filePath) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.some(({ message }) => /core\/platform/.test(message));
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
])("only the platform and the workbench may say %s", async (code) => {
  const folders = ["core", "models", "core/platform", "workbench/cli"];
  const barred = await Promise.all(folders.map((folder) => isBarred(code, `lib/${folder}/example.ts`)));
  expect(barred).toEqual([true, true, false, false]);
});
