import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { setHost } from "../../lib/core/host";
import { claim, DataFrame, markdown, percent, quiz, range, table } from "../../lib/index";
import { useFakeHost } from "../support/fake-host";

const kernel = useFakeHost();
const last = (mime = "text/plain") => kernel.outputs.at(-1)[mime];

test("a table aligns figures and Chinese text, and writes each column one way", () => {
  table(
    [
      { 方法: "留出法", 准确率: 0.96, 误差: 1.5 },
      { 误差: 0.125, 方法: "LOO", 准确率: undefined },
    ],
    { caption: "比较", format: { 准确率: ".1%" } },
  );
  expect(last().split("\n")).toEqual([
    "比较",
    "方法    准确率   误差",
    "留出法   96.0%  1.500",
    "LOO          —  0.125",
  ]);
});

test("a DataFrame keeps its text, its index and columns named like its own fields", () => {
  table(new DataFrame([["007", 1, 2]], { columns: ["values", "index", "columns"], index: ["甲"] }));
  expect(last().split(/\s+/)).toEqual(["", "values", "index", "columns", "甲", "007", "1", "2"]);
});

test("a long, wide table is cut, and says so", () => {
  table(
    range(1000).map((i) =>
      Object.fromEntries(range(50).map((j) => [`c${j}`, j === 0 ? "字".repeat(999) : i])),
    ),
  );
  expect(last()).toContain("共 1,000 行，只显示前 20 行和后 20 行。共 50 列，只显示前 30 列。");
  expect(last()).toContain("…（共 999 字）");
  expect(last("text/html").match(/<tr>/g)).toHaveLength(42);
});

test("markup in a value, a head, a caption, a claim or a quiz stays text", () => {
  const hostile = '<script>"&$';
  table([{ [hostile]: hostile }], { caption: hostile });
  claim(hostile, false, { otherwise: hostile });
  quiz({ question: hostile, options: [hostile, "b"], answer: 0, why: [hostile, "b"] });
  const html = kernel.outputs.map((output) => output["text/html"]).join("");
  expect(html.split("&lt;script&gt;&quot;&amp;<span>&#36;</span>")).toHaveLength(9);
});

test("HTML becomes an output in one place, so nothing can forget to keep $ from being read as TeX", () => {
  const files = readdirSync("lib/display", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const writers = files.filter((file) => readFileSync(`lib/display/${file}`, "utf8").includes("text/html"));
  expect(writers).toEqual(["output.ts"]);
});

test("values put into a Markdown template stay text", () => {
  markdown`**${"*a* [b](c)\n# <i>"}** $x$`;
  expect(last("text/markdown")).toBe("**&#42;a&#42; &#91;b&#93;(c) &#35; &lt;i&gt;** $x$");
});

test("a claim carries its verdict, and a failed one does not throw", () => {
  claim("甲更好", false);
  expect(last("application/vnd.evalbook.claim+json")).toEqual({ text: "甲更好", holds: false });
  expect(last()).toBe("✗ 甲更好（在当前参数下不成立）");
});

test("a claim says why it failed, and only then", () => {
  claim("甲更好", true, { otherwise: "两者相同。" });
  expect(last()).toBe("✓ 甲更好");
  claim("甲更好", false, { otherwise: "甲 < 乙。" });
  expect(last()).toBe("✗ 甲更好（在当前参数下不成立）甲 < 乙。");
  expect(last("text/html")).toContain("<br>甲 &lt; 乙。");
});

test("a claim on a promise fails, and points to the missing await", () => {
  const warn = vi.spyOn(console, "warn").mockImplementationOnce(() => {});
  claim("甲更好", Promise.resolve(true));
  expect(last("application/vnd.evalbook.claim+json").holds).toBe(false);
  expect(warn.mock.calls[0][0]).toContain("`await`");
});

test("with no kernel, an output is printed", () => {
  const log = vi.spyOn(console, "log").mockImplementationOnce(() => {});
  setHost(undefined);
  claim(`准确率是 ${percent(0.94, 3)}`, true);
  expect(log).toHaveBeenCalledWith("✓ 准确率是 94.000%");
});

test.each([
  [() => table([1, 2]), "row 0 is 1"],
  [() => table([{ 准确率: 1 }], { format: { 准确度: ".1%" } }), 'Did you mean "准确率"?'],
  [() => table([{ a: 1 }], { format: { a: "percent" } }), 'the format "percent" is not valid'],
  [() => table([{ a: 1 }], { title: "x" }), 'there is no option "title"'],
])("bad input %# is refused with its cause", (call, message) => {
  expect(call).toThrow(message);
});
