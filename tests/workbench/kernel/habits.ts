/** The slips of a student who knows scikit-learn get the same way on, whether or not types are checked. */
import { beforeAll, describe, expect, test } from "vitest";

const SET_UP = [
  "import { accuracy, crossValidate, DataFrame, decisionTree, gridSearch, kFold, loadIris, logisticRegression,",
  '  pipeline, standardScaler, toDataset, trainTestSplit } from "evalbook";',
  "const flowers = loadIris(), { X, y } = flowers, tree = decisionTree(), cv = kFold();",
  "const fitted = await tree.fit(flowers);",
  'const sheet = new DataFrame({ a: [0, 1, 0, 1], b: [1, 1, 0, 0], t: ["x", "y", "x", "z"] });',
];

export function describeHabits(host) {
  describe("a habit from scikit-learn gets a line that says what to write", () => {
    beforeAll(async () => expect((await host.attempt(...SET_UP)).error).toBeUndefined());
    const hintsOn = async (source) => (await host.attempt(source)).error.match(/^提示：.*/gm) ?? [];

    test.each([
      ['await crossValidate(tree, flowers, {\n  scoring: "f1",\n})', "scoring: f1"],
      ['await crossValidate(tree, flowers, { scoring: ["accuracy", "f1"] })', "scoring: { accuracy, f1 }"],
      ['await crossValidate(tree, flowers, { scoring: { a: "accuracy" } })', "不加引号"],
      ['const asked = { scoring: "f1" };\nawait crossValidate(tree, flowers, asked)', "不加引号"],
      ["await tree.fit(X, y)", "fit({ X, y })"],
      ["await standardScaler().fit(X)", "fit({ X, y })"],
      ["await crossValidate(tree, X, y, { cv })", "crossValidate(learner, { X, y })"],
      ["trainTestSplit(X, y, { testSize: 0.2 })", "trainTestSplit({ X, y })"],
      ["const [first, second] = trainTestSplit(flowers)", "{ train, test }"],
      ['await tree.fit({ X: [["a", 1], ["b", 2]], y: [0, 1] })', "oneHotEncoder"],
      ['await logisticRegression().fit({ X: ["好", "差"], y: [0, 1] })', "ngramFeaturizer"],
      ['const texts = { X: ["好", "差"], y: [0, 1] };\nawait tree.fit(texts)', "ngramFeaturizer"],
      [
        'const mixed = { X: [["a", 1], ["b", 2]], y: [0, 1] };\nawait logisticRegression().fit(mixed)',
        "oneHotEncoder",
      ],
      ['await tree.fit(toDataset(sheet, { label: "a" }))', "columnTransformer"],
      ["await tree.fit(sheet)", "toDataset"],
      ['accuracy(sheet.column("a"), sheet.column("b"))', ".values"],
      ["await fitted.predict(X[0])", "predict([row])"],
      ["await fitted.predict(flowers)", "predict(data.X)"],
      ["fitted.score(X, y)", "先预测"],
      ["fitted.predict_proba(X)", "predictProba"],
      ["standardScaler().fit_transform(X)", "分两步"],
      ["kFold(5)", "{ nSplits: 5 }"],
      ["kFold(n_splits=5)", "{ nSplits: 5 }"],
      ["kFold({ n_splits: 5 })", "不带下划线"],
      ["await crossValidate(tree, flowers, cv=cv)", "名字: 值"],
      ["await crossValidate(decisionTree, flowers)", "要带括号"],
      ["gridSearch(tree, { maxDepth: [1, 2] })", "paramGrid"],
      ['pipeline([["scale", standardScaler()], ["tree", tree]])', "不用数组"],
      ["DecisionTreeClassifier()", "import { decisionTree }"],
      ["roc_auc_score(y, y)", "import { rocAuc }"],
      ["cross_val_score(tree, X, y)", "import { crossValidate }"],
      ["y.mean()", "mean(a)"],
      ["X.shape[0]", "a.length"],
      ["np.mean(y)", "Python 的写法"],
      ["from sklearn.tree import DecisionTreeClassifier", "导入要写成"],
      ["def f(x):\n    return x", "用花括号"],
      ["def f(x): return x", "用花括号"],
      ["function f(xs: number[]) {\n  for x in xs:  # 逐个\n    f(x)\n}", "for (const x of xs)"],
      ["if (y.length > 1):\n  y.pop()", "用花括号"],
      ["const twice = [2 * v for v in y]", ".map("],
      ["y.map(lambda v: v + 1)", "(x) =>"],
      ["const sign = 1 if y[0] > 0 else -1", "条件 ? a : b"],
      ["if (y[0] > 0 and y[1] > 0) {}", "&&"],
      ["const some = y[1:3]", "slice"],
      ["const one = 1 # 一 and 二", "以 // 开头"],
      ["for (depth in [1, 2]) {}", "for (const x of xs)"],
      ["for (const d in [1, 2]) {\n  decisionTree({ maxDepth: d });\n}", "for (const x of xs)"],
      ["for (const v in y) v.toFixed(1);", "for (const x of xs)"],
      ["await crossValidate(tree, flowers, { cv=cv })", "名字: 值"],
      ["await crossValidate(\n  tree,\n  flowers,\n  cv=cv\n)", "名字: 值"],
      ["(await crossValidate(tree, flowers)).mean()", "不加括号"],
      ["y.length()", "不加括号"],
    ])("%s", async (source, hint) => {
      expect(await hintsOn(source)).toEqual([expect.stringContaining(hint)]);
    });

    test("an error that only looks like one is not given its hint", async () => {
      expect(await hintsOn("for (step = 0; step < 2; step++);")).toEqual([expect.stringContaining("let")]);
      expect(await hintsOn("{ const fixed = 1; fixed = 2; }")).toEqual([]);
      expect(await hintsOn('console.log("this and that # 1" 2)')).toEqual([expect.stringContaining("括号")]);
    });
  });
}
