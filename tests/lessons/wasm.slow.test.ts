import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { checkLesson, lessons } from "./check-lesson";

/** By hand or through the library. */
const USES_TFJS = /tfjs|logisticRegression|auditLeakage|evaluateTable/;
const withTfjs = lessons.filter((name) => USES_TFJS.test(readFileSync(path.join(packageRoot, name), "utf8")));

test("some lessons use tfjs", () => expect(withTfjs).toContain("notebooks/05-duplicates.ipynb"));

for (const name of withTfjs) {
  test.concurrent(`${name} gives the same results on wasm`, { timeout: 600_000 }, () =>
    checkLesson(name, { EVALBOOK_BACKEND: "wasm" }),
  );
}
