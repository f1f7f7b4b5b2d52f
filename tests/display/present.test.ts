import { expect, test } from "vitest";
import { present } from "../../lib/display/present";
import * as lib from "../../lib/index";

const iris = lib.loadIris();
const tree = lib.decisionTree({ randomState: 3 });
const text = (value) =>
  present(value)
    .map((bundle) => bundle["text/plain"])
    .join("\n")
    .replace(/ +/g, " ");

test("a data set shows its first and last rows, with class names", () => {
  expect(text(iris)).toContain("0 0（setosa） 5.1 3.5 1.4 0.2");
  expect(text(iris)).toContain("共 150 行，只显示前 6 行和后 6 行。");
  expect(text({ X: ["<b>好</b>"], y: ["正"], groups: ["甲"] })).toContain("0 正 甲 <b>好</b>");
  expect(text(lib.trainTestSplit(iris, { testSize: 50 }))).toMatch(/训练集：100 个样本[^]*测试集：50 个样本/);
});

test("a DataFrame, a part of one and a column show as tables", () => {
  const frame = new lib.DataFrame(lib.range(100).map((i) => ({ 编号: i, 平方: i * i })));
  expect(text(frame)).toContain("共 100 行，只显示前 10 行和后 10 行。");
  expect(text(frame.tail(1))).toContain("99 99 9801");
  expect(text(frame.column("平方"))).toContain("99 9801");
});

test("a tensor of any rank shows as a table", async () => {
  const tf = await lib.loadTf();
  tf.tidy(() => {
    expect(text(tf.scalar(0.5))).toBe("张量：形状 []，float32\n 值\n0.5");
    expect(text(tf.range(0, 12).reshape([2, 3, 2]))).toContain("1, 2 10 11");
    expect(text(tf.zeros([1000, 100]))).toContain("共 1,000 行，只显示前 6 行和后 6 行。共 100 列");
  });
});

test("each kind of evaluation result shows as a table", async () => {
  const cv = lib.kFold({ nSplits: 10 });
  expect(text(await lib.crossValidate(tree, iris, { cv }))).toContain(
    "10 次划分：平均准确率 94.0%，标准差 7.0%",
  );
  expect(text(await lib.bootstrapEstimate(tree, iris, { nSplits: 5, randomState: 0 }))).toContain(
    "训练误差 0.0%",
  );
  expect(text(lib.confusionMatrix([0, 1, 1], [0, 0, 1]))).toContain("真实为 1 1 1");
  expect(text(lib.wilsonInterval(50, 100))).toContain("50.0% 40.4% 59.6%");
  expect(text(await lib.compareModels(tree, lib.majorityClass(), iris, { cv }))).toContain(
    "94.0% 0.0% 94.0%",
  );
  const model = await tree.fit(iris);
  expect(text(await lib.compareModels(model, model, iris))).toContain("McNemar");
  const search = lib.gridSearch(lib.decisionTree, { paramGrid: { maxDepth: [1, 2] } });
  expect(text(await search.fit(iris))).toMatch(/\n ?2 93\.3% .* ✓/);
});

test("other values are left to the kernel", () => {
  for (const value of [1, "a", null, [1], { kind: "constructor" }, { X: 1 }])
    expect(present(value)).toBeUndefined();
});
