/**
 * What the evaluations accept. It is looser than what the library's own parts promise in `types.ts`, so that
 * a cell compiles with a home-made part, or with a loop over learners and data sets of different types. Rows
 * that do not suit a learner are refused when it runs, in plainer words than a compiler's.
 */
import type { Dataset, Split, Task } from "./types";

// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Untyped = any;

export type Awaitable<T> = T | Promise<T>;

/** `Options` for completion; but a cell's `{ task: "regression" }` has the type `{ task: string }`. */
export type OneOf<Options extends string> = Options | (string & {});

/** A data set, or one of several whose rows or labels differ in type. */
export type AnyDataset<Row, Label> = Dataset<Row, Label> | Dataset;

/** A fitted model, whose methods need not be async. */
export interface AnyModel {
  predict(X: Untyped[]): Awaitable<ArrayLike<Untyped>>;
  readonly classes?: readonly Untyped[];
  predictProba?(X: Untyped[]): Awaitable<ArrayLike<number>[]>;
}

/** A learner, whose `fit` need not be async. */
export interface AnyLearner<Fitted extends AnyModel = AnyModel> {
  fit(data: Dataset<Untyped, Untyped>): Awaitable<Fitted>;
  readonly task?: OneOf<Task>;
}

/** A splitter, whose `split` may return an array or be a generator, async or not. */
export interface AnySplitter {
  split(data: Dataset<Untyped, Untyped>): Awaitable<Iterable<Split>> | AsyncIterable<Split>;
  getNSplits?(data: Dataset<Untyped, Untyped>): Awaitable<number>;
  readonly usesGroups?: boolean;
}
