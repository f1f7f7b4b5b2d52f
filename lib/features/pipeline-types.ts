import type { Many } from "../core/fit-many";
import type { Untyped } from "../core/loose-types";
import type { Classifier, Dataset, FittedTransformer, Model, Task } from "../core/types";

/** A transformer or a learner. */
export interface Step {
  fit(data: Dataset<never, never>): unknown;
}

type FittedOf<S> = S extends { fit(data: never): infer Fitted } ? Awaited<Fitted> : never;
type DataOf<S> = S extends { fit(data: infer Data): unknown } ? Data : never;
type RowOf<S> = DataOf<S> extends { X: (infer Row)[] } ? Row : unknown;
type OutOf<S> =
  FittedOf<S> extends { transform(X: never): (infer Out)[] | Promise<(infer Out)[]> } ? Out : never;
type Last<Steps extends Step[]> = Steps extends [...Step[], infer S] ? S : Steps[number];

/** What every fitted pipeline has. */
export interface FittedSteps<Steps extends Step[]> {
  /** Each step as it was fitted, in order. */
  readonly steps: { [I in keyof Steps]: FittedOf<Steps[I]> };
}

type ModelOf<Steps extends Step[], Label> = FittedSteps<Steps> &
  (FittedOf<Last<Steps>> extends { predictProba(X: never): unknown }
    ? Classifier<RowOf<Steps[0]>, Label>
    : Model<RowOf<Steps[0]>, Label>);

/** A pipeline that ends in a learner. */
export interface LearnerPipeline<Steps extends Step[]> {
  // As on every classifier, `Label` has no constraint: only then can a loop over several call `fit`.
  fit<Label>(data: Dataset<RowOf<Steps[0]>, Label>): Promise<ModelOf<Steps, Label>>;
  /** What `fit` gives for each data set, in order; quicker if the steps can fit many at once. */
  fitMany?<Label>(datasets: Many<Dataset<RowOf<Steps[0]>, Label>>): AsyncIterable<ModelOf<Steps, Label>>;
  readonly task?: Task;
}

/** A pipeline of transformers alone. */
export interface TransformerPipeline<Steps extends Step[]> {
  fit(
    data: Dataset<RowOf<Steps[0]>>,
  ): Promise<FittedSteps<Steps> & FittedTransformer<RowOf<Steps[0]>, OutOf<Last<Steps>>>>;
}

type EndsInLearner<Steps extends Step[]> = [Extract<FittedOf<Last<Steps>>, { predict: unknown }>] extends [
  never,
]
  ? false
  : true;

/** A last step with no type, such as a parameter in a cell, could be of either kind. */
export type Pipeline<Steps extends Step[]> = 0 extends 1 & Last<Steps>
  ? Untyped
  : EndsInLearner<Steps> extends true
    ? LearnerPipeline<Steps>
    : TransformerPipeline<Steps>;
