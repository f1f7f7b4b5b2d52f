import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { executeNotebook, failedClaims, listOutputs } from "../../lib/workbench/notebook/index";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { listExamples } from "../compatibility/public-api";

const names = listExamples();

/** Runs each piece of code as a cell of one notebook in notebooks/, and gives the errors with their code. */
async function faultsOf(sources) {
  const cells = sources.map((source) => ({ cell_type: "code", metadata: {}, source, outputs: [] }));
  const notebook = await executeNotebook(
    { cells, metadata: {}, nbformat: 4, nbformat_minor: 4 },
    { path: path.join(packageRoot, "notebooks", "examples.ipynb"), allowErrors: true },
  );
  const errors = listOutputs(notebook).filter(({ output }) => output.output_type === "error");
  return [
    ...errors.map(({ cell, output }) => `${sources[cell]}\n${output.evalue}`),
    ...failedClaims(notebook),
  ];
}

test("every public name has an example for Shift-Tab", () => {
  expect(names.filter(({ examples }) => examples.length === 0)).toEqual([]);
});

test("every such example type-checks and runs by itself", async () => {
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
  "the code in $page runs, top to bottom",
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
