import { expect, test } from "vitest";
import { present } from "../../lib/display/present";
import { curveCharts } from "../../lib/display/evaluation/charts";
import {
  askForResults,
  evaluatePredictions,
  evaluateTable,
  noticesOf,
  range,
  readTable,
  type Figure,
  runTool,
  showEvaluation,
  showVerdict,
} from "../../lib/index";
import { useTableFiles } from "../own-data/read/table-files";
import { estimates, evaluate } from "../own-data/results/tables";
import { useFakeHost } from "../support/fake-host";

const kernel = useFakeHost();
const { save } = useTableFiles();

function shown(result, part): string {
  kernel.outputs.length = 0;
  showEvaluation(result, part);
  return kernel.outputs.map((bundle) => bundle["text/plain"]).join("\n");
}

const marks = (a, b) => (i) => ({ 甲: Number(i < a), 乙: Number(i < b) });

test("the paragraph names the model that is ahead, whichever came first", async () => {
  const result = await evaluate(60, marks(33, 50));
  expect(shown(result, "verdict")).toContain("结论：“乙”好于“甲”");
  expect(shown(result, "thesis")).toContain(
    "“乙”的准确率比“甲”高 28.3 个百分点（95% 置信区间 15.1～39.7，p = 0.000015），差异显著。",
  );
  shown(result);
  expect(present(result)).toEqual(kernel.outputs);
});

test("a smaller error is written as lower, and as better", async () => {
  const row = (i) => ({ y: i + 0.5, 甲: i + 3.25 + (i % 3), 乙: i + 0.75 + (i % 2) });
  const text = shown(await evaluate(60, row, { truth: "y" }));
  expect(text).toContain("结论：“乙”好于“甲”");
  expect(text).toContain("“乙”的平均绝对误差比“甲”低 3.00（95% 置信区间 2.7");
});

test("a small gap between like models is not rounded to nothing", async () => {
  const result = await evaluate(60, (i) => ({ 甲: 10 * i + 0.02 + (i % 2) / 50, 乙: 10 * i }));
  expect(shown(result, "thesis")).toContain("比“乙”高 0.030（");
});

test("a gap that is not significant, before or after the correction, is not claimed", async () => {
  const three = await evaluate(60, (i) => ({ ...marks(46, 40)(i), 丙: Number(i < 43) }), {
    models: ["甲", "乙", "丙"],
  });
  expect(three.comparisons[0].uncorrectedPValue).toBeLessThan(0.05);
  expect(shown(three, "verdict")).toContain("校正后 p = 0.094");
  for (const result of [await evaluate(60, marks(44, 40)), three]) {
    expect(shown(result, "verdict")).toContain("还不能说哪个模型");
    expect(shown(result, "thesis")).toContain("不说明两者一样好");
    expect(shown(result)).not.toMatch(/差异显著|显著优于|[甲乙丙] 更好/);
  }
});

test("a table of totals is told what the rows should be", async () => {
  const result = await evaluate(2, (i) => ({ 甲: 0.9 - i / 10, 乙: 0.7 - i / 5 }));
  expect(shown(result, "verdict")).toContain("逐个样本的结果");
});

test("a saved model is refused, with no question about its encoding", async () => {
  for (const start of ["80049512", "934e554d5059"]) {
    const error = await readTable(save(Buffer.from(`${start}ff0a`, "hex"), "model.pkl")).catch(
      (error) => error,
    );
    expect([error.text, error.question]).toEqual([expect.stringContaining("to_csv"), undefined]);
  }
});

test("the area under a tree's P-R curve, as it is drawn, is its average precision", async () => {
  const row = (i) => ({ y: Number(i < 20), 树: Number(i < 15), 得分: Number(i % 50 < 15) });
  const result = await evaluate(100, row, { truth: "y", models: ["树"], scores: ["得分"] });
  const [{ x, y }] = (curveCharts(result)[1]["application/vnd.plotly.v1+json"] as Figure).data as {
    x: number[];
    y: number[];
  }[];
  const area = range(x.length - 1).reduce((sum, k) => sum + ((x[k + 1] - x[k]) * (y[k] + y[k + 1])) / 2, 0);
  expect(area).toBeCloseTo(0.75 * 0.5 + 0.25 * 0.2);
});

test("a winner that does not beat the baseline is not called good", async () => {
  const result = await evaluate(100, (i) => ({ y: Number(i < 10), 甲: 0, 乙: i % 2 }), { truth: "y" });
  expect(shown(result, "verdict")).toContain("“甲”好于“乙”；还不能说“甲”好于基线");
});

test("a slice that goes the other way is in the paragraph", async () => {
  const row = (i) => ({ 语言: i < 20 ? "藏文" : "中文", 甲: Number(i >= 20), 乙: Number(i < 50) });
  expect(shown(await evaluate(120, row, { slices: "语言" }), "thesis")).toContain(
    "在“语言”为“藏文”的样本上，“乙”显著优于“甲”",
  );
});

test("only the questions quote rows, and no paragraph is given while one is open", async () => {
  const row = (i) => ({ y: `机密${i}`, 甲: `机密${i}`, 乙: `机密${i}。` });
  const result = await evaluate(30, row, { truth: "y" });
  expect(shown(result, "questions")).toMatch(/机密0[^]*\{ match: "loose" \}/);
  expect(shown(result, "report")).toContain("暂不下结论");
  expect(JSON.stringify(kernel.outputs)).not.toMatch(/机密|Wilson/);
  expect(JSON.stringify(await evaluate(30, row, { truth: "y", match: "loose" }))).not.toContain("机密");
});

test("a remark under the table is no class of the confusion matrix", async () => {
  const row = (i) =>
    i < 40 ? { y: "猫狗"[i % 2], 甲: "猫狗"[i % 2], 乙: "猫" } : { y: "机密", 甲: null, 乙: null };
  expect(shown(await evaluate(41, row, { truth: "y", blanks: "drop" }), "report")).not.toContain("机密");
});

test("a verdict on a table quotes no title, total, footnote, stray word, rare label or group", async () => {
  const line = (i) =>
    [
      `${i % 2 ? "SECRET" : "secret"}${i % 31}`,
      i === 7 ? "机密面议" : 20 + ((i * 37) % 61),
      `¥${i === 0 ? 7319 : (i * 13) % 47}`,
      `73:19:${10 + (i % 7)}`,
      i % 3 ? "6.21226E+17" : "7.319E+17",
      i === 9 ? "机密备注" : i === 11 ? "机密 备注" : ["好", "差"][i % 2],
    ].join();
  const lines = [
    "机密标题",
    "用户,价格,押金,时长,卡号,评价",
    ...range(120).map(line),
    "合计（机密）,,,,,",
    "制表人：机密",
  ];
  const data = await readTable(save(lines.join("\n")), { quiet: true });
  const notices = noticesOf(data);
  expect(notices.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining([
      "title",
      "totals",
      "footnote",
      "stray-value",
      "retyped",
      "duration",
      "rounded-ids",
    ]),
  );
  expect(notices.map(({ text }) => text).join()).toMatch(/机密标题[^]*机密面议/);
  kernel.outputs.length = 0;
  for (const roles of [{ label: "评价", group: "用户" }, { label: "用户" }, { label: "价格" }])
    showVerdict(await evaluateTable({ data, ...roles }));
  const report = JSON.stringify([
    kernel.outputs.map((bundle) => bundle["text/plain"]),
    notices.map(({ question }) => question?.text),
  ]);
  expect(report.match(/.{0,30}(机密|secret|7319|73:19|E\+17).{0,30}/gi)).toBeNull();
});

test("a column's name stays text", async () => {
  const name = "<img src=x>*$a$*";
  shown(await evaluate(40, (i) => ({ [name]: 1, 乙: i % 2 }), { models: [name, "乙"] }));
  const markup = kernel.outputs.map((bundle) => bundle["text/html"] ?? bundle["text/markdown"] ?? "").join();
  expect(markup).toContain("&lt;img");
  expect(markup).not.toMatch(/<img|\$a\$/);
});

test("the form leads from a long table, or from a file for each model, to the same result", async () => {
  const lines = (model, right) =>
    range(20).map((i) => `${model},${i},${i % 2},${i < right ? i % 2 : 1 - (i % 2)},${i / 20}`);
  const file = (name, ...parts) => save(["模型,题,真实,预测,概率", ...parts.flat()].join("\n"), name);
  const [a, b] = [lines("甲", 18), lines("乙", 12).reverse()];
  const common = { id: "题", value1: "预测", score: "概率", truth: "真实", start: true };
  for (const answers of [
    { files: [file("long.csv", a, b)], model: "模型" },
    { files: [file("a.csv", a), file("b.csv", b)], name1: "甲", name2: "乙" },
  ]) {
    let result;
    await runTool(
      { ...answers, ...common },
      async (form) => void (result = await evaluatePredictions(await askForResults(form))),
    );
    expect(estimates(result)).toEqual([0.9, 0.6]);
    expect(result.models[1]).toMatchObject({ name: "乙", metrics: { rocAuc: 0.55 } });
  }
});
