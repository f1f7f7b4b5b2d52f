import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { failedClaims, listOutputs } from "../../lib/workbench/lesson/notebook";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { listExamples } from "./doc-comments";
import { findWrongResults, instrument, PRELUDE } from "./stated-results";

const names = listExamples();

/** Runs each piece of code as a cell of one notebook in notebooks/, and gives its errors and wrongly stated results. */
async function faultsOf(examples) {
  const stated = [];
  const sources = [PRELUDE, ...examples.map((code) => instrument(code, stated))];
  const cells = sources.map((source) => ({ cell_type: "code", metadata: {}, source, outputs: [] }));
  const notebook = await executeNotebook(
    { cells, metadata: {}, nbformat: 4, nbformat_minor: 4 },
    { path: path.join(packageRoot, "notebooks", "examples.ipynb"), allowErrors: true },
  );
  const errors = listOutputs(notebook).filter(({ output }) => output.output_type === "error");
  const printed = listOutputs(notebook).map(({ output }) => (output.name === "stdout" ? output.text : ""));
  return [
    ...errors.map(({ cell, output }) => `${sources[cell]}\n${output.evalue}`),
    ...failedClaims(notebook),
    ...findWrongResults(stated, printed.join("")),
  ];
}

test("a wrongly stated result is found, and prose is left alone", async () => {
  const right = [
    "[1, 2].concat(3); // [1, 2, 3], in order",
    "Math.PI; // about 3.14",
    "const { a, b } = { a: 'x: y', b: { c: null } }; // [\"x: y\", { c: null }]",
    "for (const i of [1, 1]) console.log(i, 2); // 1 2",
    "Math.E; // the base of natural logarithms",
  ];
  const wrong = [
    "[1, 2].concat(3); // [1, 2]",
    "Math.PI; // 3.14",
    "Math.PI; // about 3.15",
    "String(1); // 1",
    "const { c } = { c: true }; // false",
    "for (const i of [1, 2]) console.log(i, 2); // 1 2",
    "Math.E; // 2 or so",
    "if (Math.PI < 3) Math.abs(1); // 1",
  ];
  const faults = await faultsOf([[...right, ...wrong].join("\n")]);
  const commentOf = (text) => /\/\/.*/.exec(text)[0];
  expect(faults.map(commentOf)).toEqual(wrong.map(commentOf));
});

test("every public name has an example for Shift-Tab", () => {
  expect(names.filter(({ examples }) => examples.length === 0)).toEqual([]);
});

test("every such example type-checks, runs by itself and gives the results that it states", async () => {
  const importAll = `import { ${names.map(({ name }) => name).join(", ")} } from "evalbook";`;
  const blocks = names.flatMap(({ examples }) => examples.map((code) => `{\n${code}\n}`));
  expect(await faultsOf([importAll, ...blocks])).toEqual([]);
});

const pages = ["README.md", ...readdirSync(path.join(packageRoot, "docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => {
    const tokens = new MarkdownIt().parse(readFileSync(path.join(packageRoot, page), "utf8"), {});
    return {
      page,
      blocks: tokens.filter(({ info }) => /^(ts|typescript)$/.test(info)).map(({ content }) => content),
    };
  });

test.each(pages.filter(({ blocks }) => blocks.length > 0))(
  "the code in $page runs top to bottom, and gives the results that it states",
  async ({ blocks }) => {
    expect(await faultsOf(blocks)).toEqual([]);
  },
);

test("the API page lists every public name", () => {
  const page = readFileSync(path.join(packageRoot, "docs/api.md"), "utf8");
  expect(
    names.map(({ name }) => name).filter((name) => !new RegExp(`\`(await )?${name}\\b`).test(page)),
  ).toEqual([]);
});
