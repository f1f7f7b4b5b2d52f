import { readFileSync } from "node:fs";
import { beforeAll, expect, test, vi } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import type { Cell } from "../../../lib/workbench/lesson/notebook";
import { describeInBrowser } from "../../support/browser";
import { chart, code, Desk, PIXEL, shown, text } from "./notebooks";
import { all, Deck, linesOf } from "./pptx";

const as = (slide_type: string, cell: Cell): Cell => ({
  ...cell,
  metadata: { ...cell.metadata, slideshow: { slide_type } },
});
const slide = (source: string) => as("slide", text(source, "projected"));
const printed = (words: string) => [{ output_type: "stream", name: "stdout", text: words } as const];
const numbered = (count: number, word: string) => Array.from({ length: count }, (_, i) => `${word}${i}号`);
const tableOf = (rows: string[][]) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((row) => `|${row.join("|")}|`).join("\n");

const option = (kind: string, letter: string, why: string) =>
  `<details class="evalbook-option evalbook-${kind}"><summary><span class="evalbook-letter">${letter}.</span> <span>选项</span></summary><p><strong>判</strong>${why}</p></details>`;
const QUIZ = `<div class="evalbook-quiz"><p class="evalbook-question">几折？</p>${option("wrong", "A", "太少")}${option("right", "B", "正好")}</div>`;
const SLIDER = {
  data: [1, 2].map((y) => ({ type: "bar", y: [y], visible: y === 1 })),
  layout: {
    title: { text: "第 1 档" },
    sliders: [
      {
        steps: [1, 2].map((k) => ({
          label: k,
          method: "update",
          args: [{ visible: [k === 1, k === 2] }, { title: { text: `第 ${k} 档` } }],
        })),
      },
    ],
  },
};
const ODD = '</a:t> & "引号" <b> $x$ \u0007\ud800😀';

const LESSON = [
  slide("# 第 1 课　题目\n\n一个问题"),
  as("skip", text("要讲的话，$x_i^2$")),
  as("notes", text("给教师的提示")),
  slide(String.raw`### 标准差是 $\sqrt{p(1-p)/n}$

$$L = \frac{a+b}{2} \ne c$$

3. 第 $D_i$ 折，$\frac{1}{n}x$
4. [链接](https://example.org/a?b=1&c=2)
   - 里层

矩阵 $\begin{pmatrix}1 & 2\\3 & 4\end{pmatrix}$ 可逆`),
  slide("### 猜\n\n> **先猜一猜**：多少？"),
  code("", printed("谜底"), "figure", "veiled"),
  as("fragment", text("补一句", "veiled")),
  as("skip", text("> **先猜一猜**：只在正文里问的？")),
  as("slide", text("### 标题就是答案", "veiled")),
  as("slide", code("", [chart("一幅图")], "figure")),
  as("slide", code("", [shown({ [PLOTLY_MIME]: SLIDER, "text/plain": "滑块图" })], "figure")),
  as("slide", code("", [shown({ "text/html": QUIZ })], "figure")),
  slide(
    `### 代码和表\n\n${tableOf([
      ["甲", "乙"],
      ["1", "2"],
    ])}`,
  ),
  code("if (a < b) {\n  run(); // 注释\n}", printed(ODD)),
  slide(`### 图片\n\n![一个点](data:image/png;base64,${PIXEL})\n\n![坏图](data:image/png;base64,AAAA)`),
];

const [ITEMS, SENTENCES, ROWS, COLUMNS, CELL] = [
  numbered(30, "条目"),
  numbered(200, "这是句子"),
  numbered(40, "行"),
  numbered(30, "列"),
  numbered(150, "格"),
];
const TOO_FULL = [
  slide(`### 列表\n\n${ITEMS.map((item) => `1. ${item}`).join("\n")}`),
  slide(`### ${"很长的标题".repeat(30)}\n\n${SENTENCES.join("。")}`),
  slide(`### 长表\n\n${tableOf([["表头"], ...ROWS.map((row) => [row])])}`),
  slide(`### 宽表\n\n${tableOf([COLUMNS, COLUMNS.map(() => "0.12345")])}`),
  slide(
    `### 大格\n\n${tableOf([
      ["甲", "乙"],
      ["一", CELL.join("，")],
    ])}`,
  ),
  slide(`### 长式\n\n$$${"x + ".repeat(80)}1$$\n\n${"W".repeat(300)}`),
  as("slide", code("", printed("又一行\n".repeat(2000)), "figure")),
];

const UNMARKED = [
  text("# 我的笔记\n\n开场"),
  text("## 一节\n\n正文"),
  code("plot()", [chart("我的图")]),
  text("备注的话", "teacher"),
];

describeInBrowser("export --format pptx", () => {
  const desk = new Desk();
  const deckOf = (name: string, edition = "teacher") => new Deck(desk.path(`out/${edition}/${name}.pptx`));
  const titled = (title: string) => deckOf("lesson").slides.filter((one) => one.title?.startsWith(title));
  const NOTEBOOKS = { lesson: LESSON, full: TOO_FULL, unmarked: UNMARKED };
  beforeAll(() =>
    desk
      .export(
        Object.entries(NOTEBOOKS).map(([name, cells]) => desk.write(`${name}.ipynb`, ...cells)),
        { format: "pptx" },
      )
      .then(() => {}),
  );

  test.each(Object.keys(NOTEBOOKS))(
    "%s is a sound package, with a title and large Chinese type on each slide",
    (name) => {
      for (const deck of [deckOf(name), deckOf(name, "student")]) {
        expect(deck.faults).toEqual([]);
        for (const { title, tree } of deck.slides) {
          expect(title).toBeTruthy();
          for (const look of all(tree, "a:r").map(({ children }) => children[0])) {
            const [latin, asian] = ["a:latin", "a:ea"].map((kind) => all(look, kind)[0].attributes.typeface);
            expect([latin, asian]).toEqual([expect.stringMatching(/^(微软雅黑|Consolas)$/), "微软雅黑"]);
            expect(Number(look.attributes.sz)).toBeGreaterThanOrEqual(latin === "Consolas" ? 1600 : 2000);
          }
        }
      }
    },
  );

  test("simple formulas are text, the others are pictures with a text, and none is TeX", () => {
    const [{ title, text: words, alts, tree }] = titled("标准差");
    expect(title).toBe("标准差是 √(p(1 − p)/n)");
    expect(words).toContain("第 Di 折，(1/n)x");
    expect(alts).toEqual(["L = (a + b)/2 ≠ c", "矩阵 (1 2; 3 4) 可逆"]);
    expect(all(tree, "a:rPr").filter(({ attributes }) => attributes.baseline === "-25000")).toHaveLength(1);
    expect(all(tree, "a:buAutoNum").map(({ attributes }) => attributes.startAt)).toEqual(["3", "3"]);
  });

  test("an answer comes on the slide after its question", () => {
    expect(titled("猜").map((one) => one.text.match(/谜底|补一句/g))).toEqual([
      null,
      ["谜底"],
      ["谜底", "补一句"],
    ]);
    const turned = deckOf("lesson").slides.flatMap(
      (one) => one.text.match(/多少？|只在正文里|就是答案/g) ?? [],
    );
    expect(turned).toEqual(["多少？", "多少？", "多少？", "只在正文里", "就是答案"]);
    const [question, answer] = titled("几折");
    expect([question.text, answer.text]).toEqual([
      expect.not.stringMatching(/答案|正好|太少/),
      expect.stringContaining("答案：B　正好"),
    ]);
    const fills = ({ tree }: typeof answer) =>
      new Set(
        all(tree, "p:spPr").flatMap((look) => all(look, "a:srgbClr").map(({ attributes }) => attributes.val)),
      ).size;
    expect([fills(question), fills(answer)]).toEqual([1, 2]);
  });

  test("a chart is a sharp picture under its title, and a slider's steps are slides", () => {
    expect(titled("一幅图")[0].alts).toEqual(["一幅图。条形图。"]);
    expect(["第 1 档", "第 2 档"].map((title) => titled(title)[0].alts.length)).toEqual([1, 1]);
    const widths = Object.entries(deckOf("lesson").files).flatMap(([name, bytes]) =>
      name.endsWith(".png") ? Buffer.from(bytes).readUInt32BE(16) : [],
    );
    expect(widths.filter((width) => width > 1920).length).toBeGreaterThanOrEqual(3);
  });

  test("code and tables are editable, a user's text stays text, and a broken image is its text", () => {
    const [{ tree, text: words }] = titled("代码和表");
    expect(all(tree, "a:tr").map(linesOf)).toEqual([
      ["甲", "乙"],
      ["1", "2"],
    ]);
    expect(words).toContain("if (a < b) {\n  run(); // 注释\n}");
    expect(words).toMatch(/<\/a:t> & "引号" <b> \$x\$ .?😀/u);
    expect(titled("图片").flatMap(({ alts }) => alts)).toEqual(["一个点"]);
    expect(desk.warnings).toContainEqual(expect.stringContaining("a picture cannot be drawn"));
  });

  test("the teacher has the prose and the notes as notes, and students have no notes at all", () => {
    expect(deckOf("lesson").slides[0].notes).toBe("要讲的话，x_i^2\n给教师的提示");
    expect(Object.keys(deckOf("lesson", "student").files).filter((name) => /notes/i.test(name))).toEqual([]);
    const shownIn = (edition: string) => deckOf("lesson", edition).slides.map((one) => one.text);
    expect(shownIn("student")).toEqual(shownIn("teacher"));
  });

  test("what is too much goes on to further slides, and only an endless output is cut", () => {
    const { slides } = deckOf("full");
    const words = slides.map((one) => one.text.replace(one.title!, "").replace(/[\n甲乙]/g, "")).join("");
    for (const word of [ITEMS, SENTENCES, ROWS, COLUMNS, CELL].flat()) expect(words).toContain(word);
    for (const one of slides.filter(({ title }) => title!.startsWith("长表")))
      expect(one.text).toContain("表头");
    expect(slides.at(-1)!.text).toContain("其余内容太长");
    expect(desk.warnings.filter((warning) => warning.includes("the rest is left out"))).toHaveLength(1);
  });

  test("a notebook with no marks gets slides from its headings and outputs", () => {
    const { slides } = deckOf("unmarked");
    expect(slides.map(({ title }) => title)).toEqual(expect.arrayContaining(["我的笔记", "一节", "我的图"]));
    expect(slides.at(-1)!.notes).toBe("备注的话");
  });

  test("with no browser it says what to do, and changes nothing", async () => {
    const before = readFileSync(desk.path("out/student/unmarked.pptx"));
    vi.stubEnv("EVALBOOK_BROWSER", desk.path("none"));
    await expect(desk.export(["unmarked.ipynb"], { format: "pptx" })).rejects.toThrow("EVALBOOK_BROWSER is");
    vi.unstubAllEnvs();
    expect(readFileSync(desk.path("out/student/unmarked.pptx"))).toEqual(before);
  });
});
