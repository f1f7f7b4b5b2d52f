import { beforeAll, expect, test } from "vitest";
import * as lib from "../../lib/index";
import { useKernel } from "../workbench/kernel/session";
import { temporaryFolder } from "../support/notebooks";

const kernel = useKernel({ cwd: temporaryFolder() });

beforeAll(async () => {
  await kernel.run(`import { ${Object.keys(lib).join(", ")} } from "evalbook";`);
  await kernel.run(
    "const iris = loadIris(), cars = loadCars(), reviews = makeReviews({ n: 40, randomState: 0 });",
    "const named = { X: iris.X, y: iris.y.map((label) => iris.targetNames[label]) };",
    "const scaled = pipeline(standardScaler(), kNeighbors());",
    "const own = { task: 'classification', fit: ({ y }) => ({ predict: (X) => X.map(() => y[0]) }) };",
    "const learners = [decisionTree(), kNeighbors(), logisticRegression(), majorityClass(), scaled];",
  );
});

test.each(
  Object.entries({
    "every evaluation over learners and data sets": `
      for (const learner of [...learners, own]) for (const data of [iris, named]) {
        (await crossValidate(learner, data, { cv: 2, scoring: accuracy })).mean.toFixed(2);
        confusionMatrix(data.y, await crossValPredict(learner, data, { cv: 2 }));
        (await compareModels(learner, majorityClass(), data, { cv: 2 })).low.toFixed(2);
        await bootstrapEstimate(learner, data, { nSplits: 2 });
        await crossValidate(gridSearch(() => learner, { paramGrid: { i: [1] }, cv: 2 }), data, { cv: 2 });
      }`,
    "a hold-out by hand": `
      for (const learner of learners) for (const data of [iris, named]) {
        const { train, test } = trainTestSplit(subset(data, range(30, 120)), { stratify: true });
        const model = await learner.fit(train);
        accuracy(test.y, await model.predict(test.X)).toFixed(2);
        await compareModels(model, model, test);
      }`,
    "pairs of a learner and its own kind of data": `
      const cases = [
        { learner: decisionTree(), data: named, scoring: accuracy },
        { learner: ridge(), data: cars, scoring: meanSquaredError },
        { learner: pipeline(ngramFeaturizer(), logisticRegression()), data: reviews, scoring: rocAuc },
      ];
      for (const { learner, data, scoring } of cases) {
        (await crossValidate(learner, data, { cv: 2, scoring })).mean.toFixed(2);
      }`,
    "regressors by name": `
      const curve = pipeline(polynomialFeatures(), linearRegression());
      for (const [name, learner] of Object.entries({ line: linearRegression(), curve, near: kNeighborsRegressor() })) {
        for (const data of [cars, loadCo2()]) {
          await crossValidate(learner, data, { cv: 2, scoring: (y, p) => Math.abs(y[0] - p[0]) });
          r2(data.y, await (await learner.fit(data)).predict(data.X));
        }
      }`,
    "a search among kinds of learner": `
      const search = gridSearch(({ deep }) => (deep ? decisionTree() : scaled), { paramGrid: { deep: [true, false] } });
      for (const data of [iris, named]) (await search.fit(data)).bestParams.deep;
      (await gridSearch(decisionTree, { paramGrid: { maxDepth: [1] } }).fit(iris)).bestModel.root;`,
    "a pipeline whose last step has no type": `
      const chances = (last) => crossValPredict(pipeline(ngramFeaturizer(), last), reviews, { method: "predictProba" });
      (await chances(bernoulliNB()))[0][1].toFixed(2);
      const through = async (last) => (await pipeline(standardScaler(), last).fit(iris)).transform(iris.X);
      await through(polynomialFeatures());`,
    "several metrics": `
      const sure = defineMetric((y, rows, { labels }) => mean(y.map((label, i) => rows[i][labels.indexOf(label)])), {
        needs: "probabilities",
      });
      const hits = defineMetric((y, p) => y.filter((label, i) => label === p[i]).length, { name: "判对数" });
      const scoring = { accuracy, sure, hits, auc: rocAuc, late: async (y, p) => accuracy(y, p) };
      const { metrics } = await crossValidate(scaled, named, { scoring });
      metrics.sure.mean + metrics.auc.std + metrics.late.scores[0] + hits([1], [1]);
      (await crossValidate(scaled, iris, { scoring: { first: (y, p) => y[0] - p[0] } })).metrics.first.mean.toFixed();
      (await crossValidate(scaled, iris, { scoring: sure })).mean.toFixed();`,
    "type arguments and annotations": `
      import type { CrossValidateOptions, CrossValidation, Dataset, Learner, Metric, Splitter } from "evalbook";
      const typed: Learner<number[], number> = decisionTree();
      const folds: Splitter = kFold({ shuffle: true }), metric: Metric<number> = accuracy;
      const options: CrossValidateOptions<number> = { cv: folds, scoring: metric };
      const result: CrossValidation = await crossValidate<number[], number, number>(typed, iris, options);
      const tuned: Learner<number[], number> = gridSearch(() => typed, { paramGrid: { i: [1] } });
      const part: Dataset<number[], number> = trainTestSplit<number[], number>(iris).train;
      const labels: number[] = await crossValPredict<number[], number>(tuned, part);
      (await crossValidate(typed, iris as any, { scoring: accuracy as any })).mean;`,
  }),
)("a cell compiles and runs without a cast: %s", async (_, code) => {
  await kernel.run(code);
});

test.each([
  ["(await crossValidate(scaled, iris, { scoring: { accuracy } })).metrics.auc", "'auc' does not exist"],
  ["await crossValidate(scaled, iris, { folds: 3 })", "'folds' does not exist"],
  ["await crossValidate(await scaled.fit(iris), iris)", "'fit' is missing"],
])("the compiler still catches %s", async (code, message) => {
  expect((await kernel.attempt(code)).error).toContain(message);
});
