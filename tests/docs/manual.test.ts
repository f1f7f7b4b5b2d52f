import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { COMMANDS, MANUAL, STEPS } from "../support/manual";

const read = (file: string) => readFileSync(path.join(packageRoot, file), "utf8");
const source = listFiles(path.join(packageRoot, "lib/workbench"))
  .map((file) => read(`lib/workbench/${file}`))
  .join("\n");
const quoted = (pattern: RegExp, text = MANUAL) => [...text.matchAll(pattern)].map(([, words]) => words);

test("every command of the manual is run, by its walk or by the test that this names", () => {
  expect(COMMANDS.filter((command) => !command.startsWith("node evalbook.mjs "))).toEqual([]);
  const steps = COMMANDS.map((command) => STEPS.find(([pattern]) => pattern.test(command)));
  expect(steps).toEqual(STEPS);
  for (const [i, [, step]] of STEPS.entries())
    if (typeof step === "string") expect(read(step)).toContain(`"${COMMANDS[i].split(" ")[2]}"`);
});

test.each([
  ["button", quoted(/(?<=[\p{L}；] )\*\*([^*\s]+)\*\*/gu)],
  ["option", quoted(/[ `](--[a-z][a-z-]+)/g)],
  ["message", quoted(/^\| `([^`]+)`/gm, MANUAL.slice(MANUAL.indexOf("| 备注 ")))],
])("every %s that the manual quotes is in the source", (_, words) => {
  expect(words.length).toBeGreaterThan(5);
  expect(words.filter((one) => !source.includes(one))).toEqual([]);
});

test("the manual lists every ready unit", () => {
  const units = readdirSync(path.join(packageRoot, "notebooks/courses")).filter((file) =>
    file.endsWith(".json"),
  );
  expect(units.filter((file) => !MANUAL.includes(`| \`${path.parse(file).name}\``))).toEqual([]);
});
