import path from "node:path";
import { describe, expect, test } from "vitest";
import { describeCell } from "../../../lib/workbench/lesson/notebook";
import { readNotebook } from "../../../lib/workbench/lesson/files";
import { listLessons } from "../../../lib/workbench/system/course";
import { lintMarkdown } from "./markdown-lint";

describe("the Markdown lint", () => {
  test.each([
    ["**注意：**学习率", /keep punctuation outside/],
    ["**下降（GD）**的方向", /keep punctuation outside/],
    ["取**$k$**个", /keep punctuation outside/],
    ["这是_斜体_字", /underscores/],
    ["花了$5和$10", /dollar signs/],
    ["第一行，\n第二行", /line break/],
    ["| a |\n|---|\n| $P(a|b)$ |", /\\mid/],
    ["> $$\n> x\n> $$", /one line/],
    ["复制1~5份，或2~3份", /JupyterLab shows/],
    ["$\\nosuchcommand$", /cannot be typeset/],
  ])("finds fault with %j", (source, problem) => {
    expect(lintMarkdown(source).join("\n")).toMatch(problem);
  });

  test("accepts the forms that both show alike", () => {
    const source = [
      "# 标题 $k$",
      "**注意**：$a_i * b_j$ 与 `**a_b_c** $1 $2`，见[第 1 课](01-hold-out.ipynb)。",
      "- 甲\n- 乙\n  - 丙",
      "| a | b |\n|---|--:|\n| $P(a \\mid b)$ | 1 |",
      "$$\na\n=\nb\n$$",
      "```ts\nconst 甲 = `${a}${b}`;\n乙\n```",
    ];
    expect(lintMarkdown(source.join("\n\n"))).toEqual([]);
  });
});

test.each(listLessons().map((file) => [path.basename(file), file]))(
  "%s reads the same in JupyterLab and in the handout",
  (_, file) => {
    const notebook = readNotebook(file);
    const problems = notebook.cells.flatMap((cell, index) => {
      const texts =
        cell.cell_type === "code"
          ? cell.outputs.map((output) => ("data" in output && output.data["text/markdown"]) || "")
          : [cell.source];
      const found = texts.flatMap((text) => lintMarkdown(String(text)));
      return found.map((problem) => `${describeCell(notebook, index)}: ${problem}`);
    });
    expect(problems).toEqual([]);
  },
);
