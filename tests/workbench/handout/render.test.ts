import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { mathsStyles } from "../../../lib/workbench/handout/export/assets";
import { classesOf, findAll, parse, textOf } from "../../../lib/workbench/handout/render/tree";
import { renderLesson } from "../../../lib/workbench/handout/export/lesson-html";
import type { Cell } from "../../../lib/workbench/lesson/notebook";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { chart, code, Desk, notebookOf, PIXEL, shown, text } from "./notebooks";

const desk = new Desk();

async function render(...cells: Cell[]) {
  const warnings: string[] = [];
  const lesson = new Lesson(notebookOf(cells), desk.path("课.ipynb"));
  const html = String((await renderLesson(lesson, "teacher", (problem) => warnings.push(problem))).html);
  const find = (name: string) =>
    findAll(parse(html), (node) => [node.tagName, ...classesOf(node)].includes(name));
  return { html, find, texts: (name: string) => find(name).map(textOf), warnings: warnings.join("\n") };
}

describe("formulas", () => {
  test.each([
    ["设$a_i * b_j * c_k$为", ["a_i * b_j * c_k"]],
    ["2$\\times$3，$ x $", ["\\times", " x "]],
    ["$$\na\n=\nb\n$$", ["\na\n=\nb\n"]],
    ["\\begin{align}a&=b\\\\c&=d\\end{align}", ["\\begin{align}a&=b\\\\c&=d\\end{align}"]],
    ["\\\\(a<b\\\\) \\\\[c\\\\]", ["a<b", "c"]],
    ["| p |\n|---|\n| $P(a|b)$ |", ["P(a|b)"]],
    ["> $$\n> x\n> $$", ["\n x\n "]],
    ["花了$5和$10", []],
    ["菜 | 价\n-|-\n面 | $16\n茶 | $2", []],
    ["| 价 |\n|-|\n| $16 |\n| $x$ |", ["x"]],
    ["\\$a\\$ 与 \\\\$b\\\\$", []],
    ["一个 $\n\n另一个 $", []],
    ["`$a$` 和 `${b}`\n\n```ts\n$c$\n\n$d$\n```\n\n    $e$", []],
  ])("%j holds %j", async (source, formulas) => {
    const { texts, html } = await render(text(source));
    expect(texts("annotation")).toEqual(formulas);
    expect(html).not.toContain("evalbookformula");
  });

  test("one that cannot be typeset is shown as written, with a warning that names the cell", async () => {
    const { texts, warnings } = await render(text("# 题"), text("$\\nosuch{<b>}$"));
    expect(texts("formula-error")).toEqual(["$\\nosuch{<b>}$"]);
    expect(warnings).toMatch(/课\.ipynb, cell 2 .*cannot be typeset/);
  });

  test("eqnarray, \\mbox and references, also to a later cell, are typeset", async () => {
    const { texts, find, warnings } = await render(
      text(String.raw`$\eqref{b}$ $\ref{a}$ $\eqref{own}$ $p(\mbox{好})$`),
      text(String.raw`\begin{equation}x=y\label{a}\end{equation}`),
      text(String.raw`\begin{eqnarray}a &=& b \\ c &\le& d \label{b}\end{eqnarray}`),
      text(String.raw`$$z \tag{甲}\label{own}$$`),
    );
    expect(warnings).toBe("");
    expect(texts("katex-html").slice(0, 4)).toEqual(["(2)", "1", "(甲)", "p(好)"]);
    expect(texts("katex-html").slice(4).join().match(/\(.\)/g)).toEqual(["(1)", "(2)", "(甲)"]);
    expect(find("eqn-num")).toEqual([]);
    expect((await render(text("$\\eqref{none}$"))).warnings).toContain("no display has \\label{none}");
  });

  test("a display of several statements can break only between them", async () => {
    const { html } = await render(text("$$a = b + c, \\qquad d = e$$"));
    expect(html.split("<template")[0].match(/class="(katex-)?base"/g)).toHaveLength(2);
  });

  test("a macro holds in later cells, even one whose name KaTeX has taken", async () => {
    const { texts, warnings } = await render(text("$\\newcommand{\\R}[1]{#1 + 7}$"), text("$\\R{x}$"));
    expect([texts("mn"), warnings]).toEqual([["7"], ""]);
  });

  test("a page carries only the fonts that its formulas use", async () => {
    const fonts = async (source: string) =>
      mathsStyles((await render(text(source))).html).match(/(?<=@font-face\{[^}]*font-family:"?KaTeX_)\w+/g);
    expect(await fonts("没有公式")).toBeNull();
    expect(new Set(await fonts("$x + 1$"))).toEqual(new Set(["Main", "Math"]));
    expect(await fonts("$$\\sum \\mathbb{R} \\mathcal{D}$$")).toEqual(
      expect.arrayContaining(["AMS", "Caligraphic", "Size2"]),
    );
  });
});

describe("HTML from a notebook", () => {
  const hostile =
    '<p onclick="a()" style="background:url(http://127.0.0.1/x)">甲</p><script>a()</script>' +
    '<style>body{display:none}</style><a href="javascript:a()">乙</a><iframe src="x"></iframe><!-- 私下 -->' +
    '<svg onload="a()"><circle r="1"/></svg><b style="color:red" class="sidebar">丙</b></div></article>';

  test.each([
    ["in Markdown", text(hostile)],
    ["in an output", code("x", [shown({ "text/html": hostile })])],
  ])("%s keeps its text and plain styles, and nothing that acts", async (_, cell) => {
    const { html, texts, find } = await render(cell, text("丁"));
    expect(html).not.toMatch(/a\(\)|127\.0|display:none|iframe|私下|sidebar/);
    expect(find("b")[0].properties.style).toBe("color:red");
    expect(find("img")[0].properties.src).toMatch(/^data:image\/svg\+xml;base64,/);
    expect(texts("article")[0]).toMatch(/甲[^]*乙[^]*丙[^]*丁/);
  });

  test("dollar signs in an HTML output are no formula", async () => {
    const { texts } = await render(
      code("x", [shown({ "text/html": "<table><tr><td>$a$</td></tr></table>" })]),
    );
    expect(texts("td")).toEqual(["$a$"]);
    expect(texts("katex")).toEqual([]);
  });
});

describe("images", () => {
  test("attached ones and those beside the notebook are inlined", async () => {
    writeFileSync(desk.path("图 1.png"), Buffer.from(PIXEL, "base64"));
    const cell = text('![花](图%201.png)\n\n![image.png](attachment:贴图.png)\n\n见<img src="图 1.png">');
    const { find, texts, warnings } = await render({
      ...cell,
      attachments: { "贴图.png": { "image/png": PIXEL } },
    });
    expect(find("img").map((image) => image.properties.src)).toEqual(
      Array(3).fill(`data:image/png;base64,${PIXEL}`),
    );
    expect(texts("figcaption")).toEqual(["图 1花", "图 2"]);
    expect(warnings).toBe("");
  });

  test("a remote one becomes a link and a missing one its text, each with a warning", async () => {
    const { find, texts, warnings } = await render(
      text("![远](https://example.invalid/a.png) ![无](none.png)"),
    );
    expect(find("img")).toEqual([]);
    expect(texts("missing-image")).toEqual(["［图片：远］", "［图片：无］"]);
    expect(find("a")[0].properties.href).toBe("https://example.invalid/a.png");
    expect(warnings).toMatch(/is on the web[^]*none\.png was not found/);
  });
});

describe("outputs", () => {
  test.each([
    ["an unknown type", { "application/x-unknown": {} }],
    [
      "HTML that only a script would fill",
      { "text/html": '<div style="height:9em"></div><script>go()</script>' },
    ],
    ["a damaged chart", { [PLOTLY_MIME]: { data: 3 } }],
  ])("%s falls back to its text", async (_, data) => {
    const { texts } = await render(code("x", [shown({ ...data, "text/plain": "<替代>" })]));
    expect(texts("terminal")).toEqual(["<替代>"]);
  });

  test("an unknown type with no text is named and warned of", async () => {
    const { texts, warnings } = await render(code("x", [shown({ "application/x-unknown": {} })]));
    expect(texts("missing-output")[0]).toContain("application/x-unknown");
    expect(warnings).toContain("cannot be shown");
  });

  test("a map, which would need the network, is given in words", async () => {
    const map = shown({ [PLOTLY_MIME]: { data: [{ type: "choropleth" }] }, "text/plain": "地图" });
    const { texts, warnings } = await render(code("x", [map]));
    expect([texts("chart-text"), texts("script")]).toEqual([["地图"], []]);
    expect(warnings).toContain("only its text");
  });

  test("the notice about the instructor's tfjs backend is left out", async () => {
    const notice =
      "evalbook: TensorFlow's native library is missing, so the same code runs on the wasm backend.\n";
    const { texts } = await render(code("x", [{ output_type: "stream", name: "stderr", text: notice }]));
    expect(texts("terminal")).toEqual([]);
  });

  test("terminal colours and carriage returns are rendered", async () => {
    const { texts } = await render(
      code("x", [
        { output_type: "stream", name: "stdout", text: "10%\r100%\r\n好\n" },
        { output_type: "error", ename: "E", evalue: "", traceback: ["\x1b[31mE: <坏>\x1b[0m", "  第 2 行"] },
      ]),
    );
    expect(texts("terminal")).toEqual(["100%\n好", "E: <坏>\n  第 2 行"]);
    expect(texts("ansi-red")).toEqual(["E: <坏>"]);
  });
});

describe("a lesson", () => {
  test("has highlighted code, folded where it was folded in class", async () => {
    const folded = { ...code("1"), metadata: { jupyter: { source_hidden: true } } };
    const { find, texts } = await render(code('const a = "</pre>"; // 注'), folded);
    expect([texts("code-string"), texts("code-comment")]).toEqual([['"</pre>"'], ["// 注"]]);
    expect(find("details").map(({ properties }) => properties.open)).toEqual([true, undefined]);
  });

  test("numbers the teacher's figures apart, so that the others keep the students' numbers", async () => {
    const cells = [code("a", [chart("甲")]), code("b", [chart("乙")], "solution"), code("c", [chart("丙")])];
    const { texts } = await render(text("# 第 3 课　留一法"), ...cells);
    expect(texts("label")).toEqual(["图 3-1", "附图 3-1", "图 3-2"]);
  });

  test("sets exercises, solutions, notes and guesses apart", async () => {
    const { find, texts } = await render(
      text("> **先猜一猜**：几？\n\n另\n\n> **注**：对。"),
      text("**练习 1**　甲", "exercise"),
      code("// 写", [], "exercise"),
      text("**练习 2**　乙", "exercise"),
      text("答", "solution"),
      text("备", "teacher"),
    );
    expect(find("box").map((box) => classesOf(box)[1])).toEqual(["guess", "note"]);
    expect(find("role").map((role) => classesOf(role)[1])).toEqual([
      "exercise",
      "exercise",
      "solution",
      "teacher",
    ]);
    expect(texts("role-label")).toEqual(["解答", "教师备注"]);
  });

  test("without a title is named after its file", async () => {
    expect((await render(code("1"))).texts("h1")).toEqual(["课"]);
  });
});

test("a table drawn in characters becomes a table, unless its columns are in doubt", async () => {
  const printed = (value: string) =>
    `前\n╔═══╤═══╗\n║   │ 名 ║\n╟───┼───╢\n║ 0 │ ${value} ║\n╚═══╧═══╝\n\n后\n`;
  const of = (value: string) =>
    render(code("df.print()", [{ output_type: "stream", name: "stdout", text: printed(value) }]));
  const { texts } = await of("<b>");
  expect([texts("terminal"), texts("th"), texts("td")]).toEqual([
    ["前", "后"],
    ["", "名"],
    ["0", "<b>"],
  ]);
  expect((await of("a│b")).texts("terminal").join()).toContain("║ 0 │ a│b ║");
});
