import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { failedClaims, listClaims, listOutputs } from "../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { writeWhole } from "../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { succeed } from "../support/commands";
import { temporaryFolder } from "../support/notebooks";

/** The commit of each release. Add to these; never remove one. */
const RELEASES = { "0.1.0": "a4b29f1" };
const HOLDS = '<div class="evalbook-claim evalbook-holds"';

function git(commit, ...args) {
  try {
    return execFileSync("git", args, { cwd: packageRoot, maxBuffer: 1e8, stdio: "pipe" });
  } catch (cause) {
    const advice = "Run this test in a git clone with its history: git fetch --unshallow";
    throw new Error(`The released lessons cannot be read from commit ${commit}. ${advice}`, { cause });
  }
}

const evalbook = (...args) =>
  succeed([process.execPath, path.join(packageRoot, "dist/workbench/cli/main.js"), ...args]);
const count = (text, part) => text.split(part).length - 1;
const claimCells = (notebook) => listClaims(notebook).map(({ cell }) => cell);

describe.each(Object.entries(RELEASES))("the lessons of release %s", (_, commit) => {
  const course = temporaryFolder();
  // A working copy that a user made with that release: its lessons and their data, but today's library.
  const names = String(git(commit, "ls-tree", "-rz", "--name-only", commit, "notebooks", "data"))
    .split("\0")
    .filter(Boolean);
  const lessons = names.filter((name) => name.endsWith(".ipynb"));
  beforeAll(() => {
    for (const name of names) writeWhole(path.join(course, name), git(commit, "show", `${commit}:${name}`));
  });

  test("are all there", () => expect(lessons.length).toBeGreaterThanOrEqual(13));

  test.concurrent.each(lessons)(
    "%s exports as saved, and runs with its claims holding",
    { timeout: 600_000 },
    async (name) => {
      const file = path.join(course, name);
      const saved = readNotebook(file);

      const out = path.join(course, `handouts of ${path.basename(name, ".ipynb")}`);
      await evalbook("export", file, "--no-run", "--out", out);
      const page = (edition) =>
        readFileSync(path.join(out, edition, path.basename(name).replace(/ipynb$/, "html")), "utf8");
      const charts = listOutputs(saved).filter(
        ({ output }) => output.data?.["application/vnd.plotly.v1+json"],
      );
      expect(count(page("teacher"), '<figure class="chart"')).toBe(charts.length);
      expect(count(page("teacher"), HOLDS)).toBe(listClaims(saved).length);
      expect(page("student")).toContain(HOLDS);

      await evalbook("run", file);
      const fresh = readNotebook(file);
      expect(failedClaims(fresh)).toEqual([]);
      expect(claimCells(fresh)).toEqual(claimCells(saved));
    },
  );
});
