import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import type { Dataset, FittedTransformer, Learner, Model } from "../core/types";
import { offerBatchFitter, offerGroupFitter, predictWithoutRows } from "./pipeline-shortcuts";
import type { Pipeline, Step } from "./pipeline-types";
import { transformInBlocks } from "./transform-in-blocks";

type AnyTransformer = FittedTransformer<unknown, unknown> & { featureNames?: string[] };
type AnyModel = Model<unknown, unknown>;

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

  const lastStep = steps[steps.length - 1];

  async function fit(data: Dataset): Promise<unknown> {
    const { transformers, transformed } = await fitTransformers(steps.slice(0, -1), data);
    const last = await lastStep.fit(transformed as Dataset<never, never>);
    if (has(last, "transform") && !has(last, "predict")) {
      return chain([...transformers, last as AnyTransformer]);
    }
    checkFitted(last, transformers.length, "predict");
    return chainModel(transformers, last as AnyModel);
  }

  offerBatchFitter(fit, steps);
  offerGroupFitter(fit, steps, async (data) => {
    const { transformers, transformed } = await fitTransformers(steps.slice(0, -1), data);
    return { transformed, complete: (model) => chainModel(transformers, model) };
  });
  const { task } = lastStep as Learner<never, never>;
  return { fit, ...(task && { task }) } as Pipeline<Steps>;
}

/** Fits each step on the output of the one before. */
async function fitTransformers(steps: Step[], data: Dataset) {
  checkDataset("pipeline", data);
  const transformers: AnyTransformer[] = [];
  for (const step of steps) {
    const transformer = (await step.fit(data as Dataset<never, never>)) as AnyTransformer;
    checkFitted(transformer, transformers.length, "transform");
    transformers.push(transformer);
    const X = await transformInBlocks(transformer, data.X);
    data = { ...data, X, featureNames: transformer.featureNames };
  }
  return { transformers, transformed: data };
}

function chain(steps: AnyTransformer[]): AnyTransformer & { steps: unknown[] } {
  const { featureNames } = steps[steps.length - 1];
  return {
    steps,
    ...(featureNames && { featureNames }),
    transform: (X) => steps.reduce((rows, step) => step.transform(rows), X),
  };
}

function chainModel(transformers: AnyTransformer[], model: AnyModel): AnyModel & { steps: unknown[] } {
  async function prepare(X: unknown[]): Promise<unknown[]> {
    for (const step of transformers) X = await transformInBlocks(step, X);
    return X;
  }
  return {
    steps: [...transformers, model],
    ...(model.task && { task: model.task }),
    ...(model.classes && { classes: model.classes }),
    predict: async (X) => model.predict(await prepare(X)),
    ...(model.predictProba && { predictProba: async (X) => model.predictProba!(await prepare(X)) }),
    ...predictWithoutRows(transformers, model),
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
