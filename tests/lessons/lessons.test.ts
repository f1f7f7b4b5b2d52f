import path from "node:path";
import { expect, test } from "vitest";
import {
  describeCell,
  executeNotebook,
  failedClaims,
  readNotebook,
} from "../../lib/workbench/notebook/index";
import { listLessons } from "../../lib/workbench/setup/course";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { findStaleOutputs } from "./compare";

/** This lesson uses tfjs both by hand and through the library, so it runs on both backends. */
const ALSO_ON_WASM = /\b05-/;
const lessons = listLessons(packageRoot);

test("there are lessons to check", () => expect(lessons).not.toEqual([]));

for (const file of lessons) {
  const name = `notebooks/${path.basename(file)}`;
  const stored = readNotebook(file);
  const backends = new Set([process.env.EVALBOOK_BACKEND, ...(ALSO_ON_WASM.test(name) ? ["wasm"] : [])]);

  for (const backend of backends) {
    const title = `${name} runs${backend ? ` on ${backend}` : ""}, its claims hold and its outputs are current`;
    test.concurrent(title, { timeout: 600_000 }, async () => {
      const fresh = await executeNotebook(stored, { path: file, env: { EVALBOOK_BACKEND: backend } });
      expect(failedClaims(fresh).map(({ cell, text }) => `${describeCell(fresh, cell)}: ${text}`)).toEqual(
        [],
      );
      const stale = findStaleOutputs(stored, fresh);
      const advice = `To store fresh outputs: npm run evalbook -- run ${name}`;
      if (stale.length > 0) expect.fail([`${name} is out of date.`, ...stale, advice].join("\n"));
    });
  }
}
