import path from "node:path";
import { expect } from "vitest";
import { describeCell, failedClaims } from "../../lib/workbench/lesson/notebook";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { listLessons, listTools } from "../../lib/workbench/system/course";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { findStaleOutputs } from "./compare";

export const lessons = listLessons(packageRoot).map((file) => `notebooks/${path.basename(file)}`);
export const tools = listTools(packageRoot).map((file) => `notebooks/tools/${path.basename(file)}`);

/** Runs a lesson in the real kernel. It must end with its claims holding and the outputs that it stores. */
export async function checkLesson(name: string, env: NodeJS.ProcessEnv = {}): Promise<void> {
  const file = path.join(packageRoot, name);
  const stored = readNotebook(file);
  const fresh = await executeNotebook(stored, { path: file, env });
  expect(failedClaims(fresh).map(({ cell, text }) => `${describeCell(fresh, cell)}: ${text}`)).toEqual([]);
  const stale = findStaleOutputs(stored, fresh);
  const advice = `To store fresh outputs: npm run evalbook -- run ${name}`;
  if (stale.length > 0) expect.fail([`${name} is out of date.`, ...stale, advice].join("\n"));
}
