import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { isOwnTable } from "../../../lib/workbench/handout/export/own-tables";
import { listFiles, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { code, Desk, text } from "./notebooks";
import { allTextOf } from "./secrets";

const shipped = (name: string) => path.join(packageRoot, "data", name);

test("data/SHA256SUMS lists every table of the course", () => {
  const tables = readdirSync(shipped(".")).filter((name) => /\.(json|csv)$/.test(name));
  expect(tables.filter((name) => isOwnTable(shipped(name)))).toEqual([]);
});

/** A table in each place and by each way that a notebook can reach one. Each holds ROW and its number. */
function deskWithTables(): Desk {
  const desk = new Desk();
  const tables = [
    "课/病人.csv",
    "data/synthetic-reviews.csv",
    "别处/名单.xlsx",
    "课/无后缀",
    "课/rows.json",
    "课/图.csv",
  ];
  tables.forEach((name, i) => writeWhole(desk.path(name), `["ROW${i}"]`));
  copyFileSync(shipped("synthetic-answers.csv"), desk.path("课/改了名.csv"));
  desk.write(
    "课/a.ipynb",
    code(
      `["病人.csv", "../data/synthetic-reviews.csv", ${JSON.stringify(desk.path(tables[2]))}, "无后缀", "改了名.csv"];`,
    ),
    code('import rows from "./rows.json";'),
    text("![](图.csv)"),
  );
  return desk;
}

function contentsOf(folder: string): string {
  return listFiles(folder)
    .map((name) => allTextOf(readFileSync(path.join(folder, name))))
    .join("\n");
}

const rowsIn = (contents: string) => [...new Set(contents.match(/(?<=")ROW\d(?=")/g))].sort();

describe.each(["html", "ipynb"] as const)("a user's tables, exported as %s,", (format) => {
  test("stay out of both editions, and the export says how to pack them", async () => {
    const desk = deskWithTables();
    await desk.export(["课/a.ipynb"], { format });
    const contents = contentsOf(desk.path("out"));
    expect(rowsIn(contents)).toEqual([]);
    expect(contents.includes(readFileSync(shipped("synthetic-answers.csv"), "utf8"))).toBe(true);
    const told = desk.warnings.filter((warning) => warning.includes("--with-data")).join("\n");
    for (const name of ["病人.csv", "synthetic-reviews.csv", "名单.xlsx", "无后缀", "rows.json"])
      expect(told).toContain(name);
    expect(told).not.toContain("改了名.csv");
  });

  test("go in with --with-data", async () => {
    const desk = deskWithTables();
    await desk.export(["课/a.ipynb"], { format, withData: true, edition: "student" });
    expect(rowsIn(contentsOf(desk.path("out"))).slice(0, 5)).toEqual([
      "ROW0",
      "ROW1",
      "ROW2",
      "ROW3",
      "ROW4",
    ]);
  });
});

test("the tables of an earlier export stay out of a later one's course.html", async () => {
  const desk = deskWithTables();
  await desk.export(["课/a.ipynb"], { withData: true, edition: "student" });
  const written = await desk.export([desk.write("b.ipynb", code("1"))], { edition: "student" });
  expect(written.map((file) => path.basename(file))).toEqual(["b.html", "course.html", "index.html"]);
  expect(rowsIn(written.map((file) => allTextOf(readFileSync(file))).join())).toEqual([]);
  expect(desk.warnings.at(-1)).toMatch(/a\.html holds your tables/);
});
