import { checkpoint } from "../core/cancellation";
import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { fitEach, fitInTurn, type Many, offers } from "../core/fit-many";
import type { Dataset, FittedTransformer, Learner, Model, SparseRow } from "../core/types";
import type { Pipeline, Step } from "./pipeline-types";
import { columnsUsed, inPools, type PooledFeaturizer } from "./pooling";

type Spread = (weights: number[]) => number[];

interface AnyTransformer extends FittedTransformer<unknown, unknown> {
  featureNames?: string[];
  /** Of a step that only leaves columns out: weights for the others, as weights for all. */
  spread?: Spread;
}

interface AnyModel extends Model<unknown, unknown> {
  /** Of a linear model: `predict` for rows that still have all their columns. */
  predictWide?(X: unknown[], spread: Spread): Promise<unknown[]>;
}

interface AnyStep extends Pick<Learner<never, never>, "task"> {
  fit(data: Dataset): unknown;
  /** One fit that serves many data sets, at the price of columns that are all zero in some: see pooling.ts. */
  fitPooled?(datasets: Dataset[]): Promise<PooledFeaturizer>;
  /** Of a learner that ignores such columns: its model without them. */
  keepColumns?(model: AnyModel, columns: number[]): AnyModel;
}

/**
 * Chains preprocessing steps and a learner into one learner. Every step is fitted on the rows given to `fit`
 * and on no others, so cross-validating a pipeline can't leak the test rows through its preprocessing. A
 * pipeline of transformers alone is a transformer. The fitted pipeline lists its fitted `steps`.
 *
 * @example
 * const sentiment = pipeline(ngramFeaturizer({ maxN: 2 }), logisticRegression({ C: 1 }));
 * const model = await sentiment.fit({ X: ["good film", "bad film"], y: [1, 0] });
 * await model.predict(["a good story"]); // [1]
 * const [featurizer, classifier] = model.steps;
 */
export function pipeline<Steps extends Step[]>(...steps: Steps): Pipeline<Steps> {
  checkSteps(steps);
  const before = steps.slice(0, -1) as AnyStep[];
  const last = steps[steps.length - 1] as AnyStep;

  async function fit(data: Dataset): Promise<unknown> {
    const { transformers, transformed } = await prepare(before, data);
    return join(transformers, await last.fit(transformed));
  }

  /** Prepares the data sets one by one, for a last step that fits many at once. */
  async function* fitMany(datasets: Many<Dataset>): AsyncGenerator<unknown> {
    if (!canFitMany()) return yield* fitInTurn({ fit }, datasets);
    if (canPool()) return yield* fitInPools(before[0], last, datasets);
    const waiting: AnyTransformer[][] = [];
    async function* prepared(): AsyncGenerator<Dataset> {
      for await (const data of datasets) {
        const { transformers, transformed } = await prepare(before, data);
        waiting.push(transformers);
        yield transformed;
      }
    }
    for await (const fitted of fitEach(last, prepared())) yield join(waiting.shift()!, fitted);
  }

  // Asked at each use, since a step's `fit` can be replaced at any time. A transformer without `fitMany` may
  // keep its state in itself, and must not be fitted again before its model has been used.
  const canPool = (): boolean =>
    before.length === 1 && offers(before[0], "fitPooled") && offers(last, "keepColumns");
  const canFitMany = (): boolean =>
    offers(last, "fitMany") && (canPool() || before.every((step) => offers(step, "fitMany")));
  Object.defineProperty(fitMany, "standsFor", { get: () => canFitMany() && fit });

  return { fit, fitMany, ...(last.task && { task: last.task }) } as unknown as Pipeline<Steps>;
}

/** One featurizer serves a pool of data sets. Each model's `steps` have the terms of its own data set alone. */
async function* fitInPools(first: AnyStep, last: AnyStep, datasets: Many<Dataset>): AsyncGenerator<AnyModel> {
  const waiting: { featurizer: PooledFeaturizer; X: SparseRow[] }[] = [];
  async function* prepared(): AsyncGenerator<Dataset> {
    for await (const pool of inPools(datasets)) {
      const featurizer = await first.fitPooled!(pool);
      for (const [d, data] of pool.entries()) {
        const X = featurizer.rowsOf(d);
        waiting.push({ featurizer, X });
        yield { ...data, X, featureNames: undefined };
      }
    }
  }
  for await (const model of fitEach(last, prepared()) as AsyncIterable<AnyModel>) {
    const { featurizer, X } = waiting.shift()!;
    const narrow = (columns: number[]) => [
      featurizer.keepColumns(columns),
      last.keepColumns!(model, columns),
    ];
    // Made on first use, since resampling only predicts.
    let steps: unknown[] | undefined;
    const get = (): unknown[] => (steps ??= narrow(columnsUsed(X)));
    yield Object.defineProperty(chainModel([featurizer], model), "steps", { get });
  }
}

/** Fits each transformer on the output of the one before. */
async function prepare(steps: AnyStep[], data: Dataset) {
  checkDataset("pipeline", data);
  const transformers: AnyTransformer[] = [];
  for (const step of steps) {
    await checkpoint();
    const transformer = (await step.fit(data)) as AnyTransformer;
    checkFitted(transformer, transformers.length, "transform");
    transformers.push(transformer);
    data = { ...data, X: await transformer.transform(data.X), featureNames: transformer.featureNames };
  }
  return { transformers, transformed: data };
}

/** The fitted pipeline: a transformer or a model, as its last step is. */
function join(transformers: AnyTransformer[], last: unknown): unknown {
  if (has(last, "transform") && !has(last, "predict"))
    return chain([...transformers, last as AnyTransformer]);
  checkFitted(last, transformers.length, "predict");
  return chainModel(transformers, last as AnyModel);
}

function chain(steps: AnyTransformer[]): AnyTransformer & { steps: unknown[] } {
  const { featureNames } = steps[steps.length - 1];
  return {
    steps,
    ...(featureNames && { featureNames }),
    // It is a promise only if a home-made step gives one.
    transform: (X) => steps.reduce((rows, step) => andThen(rows, (ready) => step.transform(ready)), X),
  };
}

function andThen<T>(value: T, next: (value: T) => T): T {
  return value instanceof Promise ? (value.then(next) as T) : next(value);
}

function chainModel(transformers: AnyTransformer[], model: AnyModel): AnyModel & { steps: unknown[] } {
  async function transform(X: unknown[], steps = transformers): Promise<unknown[]> {
    for (const step of steps) X = await step.transform(X);
    return X;
  }
  async function predict(X: unknown[]): Promise<unknown[]> {
    // To give a column weight 0 is to leave it out, and saves copying every row.
    const last = transformers[transformers.length - 1];
    if (last && offers(last, "spread", "transform") && offers(model, "predictWide", "predict"))
      return model.predictWide!(await transform(X, transformers.slice(0, -1)), last.spread!);
    return model.predict(await transform(X));
  }
  return {
    steps: [...transformers, model],
    ...(model.classes && { classes: model.classes }),
    predict,
    ...(model.predictProba && { predictProba: async (X) => model.predictProba!(await transform(X)) }),
  };
}

function has(value: unknown, method: string): boolean {
  return typeof (value as Record<string, unknown> | undefined)?.[method] === "function";
}

function checkSteps(steps: unknown[]): void {
  const example = "pipeline(standardScaler(), logisticRegression())";
  if (steps.length === 0)
    throw new InputError("pipeline", `it has no steps. Give it some, as in ${example}.`);
  steps.forEach((step, i) => {
    if (has(step, "fit")) return;
    let advice = `List transformers and then a learner, as in ${example}.`;
    if (typeof step === "function") advice = `Call it: ${step.name}().`;
    if (has(step, "transform") || has(step, "predict")) advice = "It is already fitted; pass it unfitted.";
    throw new InputError("pipeline", `step ${i + 1} is ${describe(step)}, which has no fit(). ${advice}`);
  });
}

function checkFitted(fitted: unknown, position: number, method: "transform" | "predict"): void {
  if (has(fitted, method)) return;
  const problem = has(fitted, "predict")
    ? "is a learner, but only the last step may be one. Put it last."
    : `gave ${describe(fitted)} from fit(). It must give an object with ${method}().`;
  throw new InputError("pipeline", `step ${position + 1} ${problem}`);
}
