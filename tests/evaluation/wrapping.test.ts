import fc from "fast-check";
import { expect, test } from "vitest";
import * as lib from "../../lib/index";
import { collectWarnings } from "./helpers";

const { createRandom, defineMetric, mean, pipeline, range } = lib;
const ROWS = 45;

/** Ways to put `around(original)` in the place of an object's method. `contract` is all that a part needs. */
const STYLES = {
  spread: (part, method, around) => ({ ...part, [method]: around(part[method].bind(part)) }),
  inheritance: (part, method, around) =>
    Object.assign(Object.create(part), { [method]: around(part[method].bind(part)) }),
  "in place": (part, method, around) => Object.assign(part, { [method]: around(part[method].bind(part)) }),
  delegation(part, method, around) {
    const contract = ["fit", "predict", "predictProba", "transform", "split"].filter((name) => part[name]);
    const own = Object.fromEntries(contract.map((name) => [name, (argument) => part[name](argument)]));
    const said = { classes: part.classes, task: part.task };
    return { ...own, ...said, [method]: around(own[method]) };
  },
};
const through = (original) => (argument) => original(argument);

/** Synthetic rows whose first column, or first word, tells much about the label. */
function makeData(kind, seed) {
  const random = createRandom(seed);
  const y = range(ROWS).map((i) => +(i % 3 === 0));
  const X = y.map((label) => [2 * label + random.normal(), random.normal(), random.normal()]);
  if (kind === "numbers") return { X, y };
  if (kind === "quantities") return { X, y: X.map(([x]) => 3 * x + random.normal()) };
  const word = () => random.choice(["film", "plot", "cast", "was", "very", "not", "too"]);
  return { X: X.map(([x]) => `${x > 1 ? "good" : "bad"} ${range(4).map(word).join(" ")}`), y };
}

const logistic = () => lib.logisticRegression({ tol: 1e-6 });
const tree = () => lib.decisionTree({ randomState: 0 });
/** The kind of data, a transformer and a learner. */
const CASES = {
  "scaled logistic": ["numbers", lib.standardScaler, logistic],
  "selected logistic": ["numbers", () => lib.selectKBest({ k: 2 }), logistic],
  "text logistic": ["texts", lib.ngramFeaturizer, logistic],
  "text neighbours": ["texts", lib.ngramFeaturizer, lib.kNeighbors],
  "imputed tree": ["numbers", lib.simpleImputer, tree],
  "polynomial least squares": ["quantities", lib.polynomialFeatures, lib.linearRegression],
  "scaled ridge": ["quantities", lib.standardScaler, lib.ridge],
};

/** New parts for one case. With `bare`, the learner is not put in a pipeline where the rows allow that. */
function partsOf({ name, seed, bare }) {
  const [kind, makeTransformer, makeLearner] = CASES[name];
  const learner = makeLearner();
  const classifies = learner.task === "classification";
  return {
    data: makeData(kind, seed),
    transformer: bare && kind !== "texts" ? undefined : makeTransformer(),
    learner,
    whole: (learner) => learner,
    cv: lib.kFold({ nSplits: 3, shuffle: true, randomState: seed }),
    scoring: classifies ? lib.rocAuc : lib.meanSquaredError,
    classifies,
  };
}

/** What every evaluation gives. `late` runs once the pipeline has been built. */
async function evaluate({ data, transformer, learner, whole, cv, scoring, classifies, late }) {
  collectWarnings();
  const first = whole(transformer ? pipeline(transformer, learner) : learner);
  late?.();
  const second = pipeline(constant, classifies ? lib.majorityClass() : lib.ridge());
  const search = lib.gridSearch(({ i }) => [second, first][i], { paramGrid: { i: [0, 1] }, cv, scoring });
  const { cvResults, bestIndex, predict } = await search.fit(data);
  return {
    byDefault: await lib.crossValidate(first, data, { cv: 3 }),
    crossValidate: (await lib.crossValidate(first, data, { cv, scoring })).scores,
    crossValPredict: await lib.crossValPredict(first, data, {
      cv,
      method: classifies ? "predictProba" : "predict",
    }),
    gridSearch: [cvResults, bestIndex, await predict(data.X)],
    compareModels: (await lib.compareModels(first, second, data, { cv, scoring })).differences,
    bootstrapEstimate: await lib.bootstrapEstimate(first, data, { nSplits: 2, randomState: 0 }),
  };
}

/** A batch of logistic regressions equals single fits to float32 rounding, not bit for bit. */
function roughly(value) {
  if (typeof value === "number") return expect.closeTo(value, 3);
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(roughly);
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, roughly(one)]));
}

const constant = { fit: () => ({ transform: (X) => X.map(() => [1]) }) };
const flatModel = ({ classifies }) =>
  classifies
    ? { classes: [0, 1], predict: (X) => X.map(() => 1), predictProba: (X) => X.map(() => [0.25, 0.75]) }
    : { predict: (X) => X.map(() => 0.5) };
const flatLearner = (parts) => ({ task: parts.learner.task, fit: () => flatModel(parts) });
const otherFolds = lib.kFold({ nSplits: 5 });
const otherMetric = (yTrue, p) => -mean(yTrue.map((label, i) => Math.abs(label - p[i])));

/** A `fit` whose result has `methods` wrapped; `change` gives the new methods, or nothing for a pass-through. */
const wrapFitted = (wrap, methods, change) => (fit) => async (data) => {
  let fitted = await fit(data);
  for (const method of methods.filter((method) => fitted[method])) {
    fitted = wrap(fitted, method, change ? () => change[method] : through);
  }
  return fitted;
};
const aroundLearner = (parts, wrap, changed) => (changed ? () => flatLearner(parts).fit : through);
const aroundModel = (parts, wrap, changed) =>
  wrapFitted(wrap, ["predict", "predictProba"], changed && flatModel(parts));
const aroundTransformer = (parts, wrap, changed) => (changed ? () => constant.fit : through);
const aroundTransform = (parts, wrap, changed) => wrapFitted(wrap, ["transform"], changed && constant.fit());

/** Wraps the `fit` of one step. In place, that happens after the pipeline has taken the step. */
const step = (key, around) => (parts, wrap, changed) => {
  const wrapped = () => wrap(parts[key], "fit", around(parts, wrap, changed));
  return wrap === STYLES["in place"] ? { late: wrapped } : { [key]: wrapped() };
};
const whole = (around) => (parts, wrap, changed) => ({
  whole: (learner) => wrap(learner, "fit", around(parts, wrap, changed)),
});
const withFlatLearner = (parts) => ({ learner: flatLearner(parts) });

/** For each kind of step: how to wrap it, and the plain parts that equal it once it is changed. */
const STEPS = {
  "a learner": [step("learner", aroundLearner), withFlatLearner],
  "a fitted model": [step("learner", aroundModel), withFlatLearner],
  "a pipeline": [whole(aroundLearner), withFlatLearner],
  "a fitted pipeline": [whole(aroundModel), withFlatLearner],
  "a transformer": [step("transformer", aroundTransformer), () => ({ transformer: constant })],
  "a fitted transformer": [step("transformer", aroundTransform), () => ({ transformer: constant })],
  "a splitter": [
    ({ cv }, wrap, changed) => ({ cv: wrap(cv, "split", changed ? () => otherFolds.split : through) }),
    () => ({ cv: otherFolds }),
  ],
  "a metric": [
    ({ scoring }, wrap, changed) => {
      const own = (yTrue, p) => (changed ? otherMetric : scoring)(yTrue, p);
      // A function can't see the `needs` of one that it calls, so a wrapper of rocAuc has to repeat it.
      return {
        scoring:
          wrap === STYLES.spread
            ? Object.assign(own, { needs: scoring.needs })
            : defineMetric(own, { needs: scoring.needs }),
      };
    },
    ({ scoring }) => ({
      scoring: defineMetric(otherMetric, { needs: scoring.needs, greaterIsBetter: true }),
    }),
  ],
};

/** The evaluations that are not given the step, and so can't show a change in it. */
const UNAFFECTED = {
  "a splitter": ["byDefault", "bootstrapEstimate"],
  "a metric": ["byDefault", "bootstrapEstimate", "crossValPredict"],
};

test.each(Object.keys(STEPS))(
  "wrapping %s: a pass-through changes nothing, and a change takes effect",
  async (kind) => {
    const [wrapStep, equivalent] = STEPS[kind];
    const setting = fc.record({
      name: fc.constantFrom(...Object.keys(CASES)),
      seed: fc.nat(1000),
      bare: kind.includes("transformer") || kind.includes("pipeline") ? fc.constant(false) : fc.boolean(),
    });
    const property = fc.asyncProperty(setting, async (setting) => {
      const run = (alter) => {
        const parts = partsOf(setting);
        return evaluate({ ...parts, ...alter(parts) });
      };
      const [plain, changed] = [await run(() => ({})), await run(equivalent)];
      for (const name of [
        "crossValidate",
        "crossValPredict",
        "gridSearch",
        "compareModels",
        "bootstrapEstimate",
      ]) {
        if (!UNAFFECTED[kind]?.includes(name)) expect(changed[name], name).not.toEqual(roughly(plain[name]));
      }
      for (const [style, wrap] of Object.entries(STYLES)) {
        expect(await run((parts) => wrapStep(parts, wrap, false)), style).toEqual(roughly(plain));
        expect(await run((parts) => wrapStep(parts, wrap, true)), style).toEqual(roughly(changed));
      }
    });
    // The text pipeline has the most to gain from a faster route, so it is always among the cases.
    const examples = [[{ name: "text logistic", seed: 0, bare: false }]];
    await fc.assert(property, {
      seed: Object.keys(STEPS).indexOf(kind),
      numRuns: 4,
      examples,
      endOnFailure: true,
    });
  },
);
