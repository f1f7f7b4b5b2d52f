/** A class label. One data set uses numbers throughout, or strings throughout. */
export type ClassLabel = number | string;

/** A row of a table with named columns. Only transformers accept `null`, a missing value. */
export type RecordRow = Record<string, number | string | null>;

/** A row of mostly zeros, such as the words present in a text. */
export interface SparseRow {
  /** The columns that are not zero, ascending. */
  indices: ArrayLike<number>;
  /** The value in each of those columns; all 1 when absent. */
  values?: ArrayLike<number>;
  /** The number of columns, zeros included. */
  size: number;
}

/** A row of numbers, dense or sparse. */
export type NumericRow = number[] | SparseRow;

/** Rows `X`, their labels `y`, and optionally the group (user, patient, …) that each row belongs to. */
export interface Dataset<Row = unknown, Label = unknown> {
  X: Row[];
  y: Label[];
  groups?: (string | number)[];
  /** The name of each column of a numeric row. */
  featureNames?: string[];
  /** The name of each class, where labels are 0, 1, 2, … */
  targetNames?: string[];
}

/** Row indices to train on and to test on. */
export interface Split {
  train: number[];
  test: number[];
}

/** A way to divide a data set. It is lazy, and gives the same splits on every call. */
export interface Splitter {
  split(data: Dataset): Iterable<Split>;
  /** How many splits `split(data)` gives, where that is known; progress bars use it. */
  getNSplits?(data: Dataset): number;
  /** True when the rows of a group always stay on one side. */
  readonly usesGroups?: boolean;
}

/** A fitted model. It takes and gives plain arrays, never tensors. */
export interface Model<Row, Label> {
  predict(X: Row[]): Promise<Label[]>;
  /** A classifier's labels, ascending. */
  readonly classes?: Label[];
  /** A classifier's probabilities: one row for each row of `X`, one column for each of `classes`. */
  predictProba?(X: Row[]): Promise<number[][]>;
}

/** A fitted model that predicts classes. */
export interface Classifier<Row, Label> extends Model<Row, Label> {
  readonly classes: Label[];
  predictProba(X: Row[]): Promise<number[][]>;
}

/** Whether labels are classes or quantities. */
export type Task = "classification" | "regression";

/** A learning algorithm with its settings. It holds no fitted state, so it can be fitted many times. */
export interface Learner<Row, Label, Fitted extends Model<Row, Label> = Model<Row, Label>> {
  fit(data: Dataset<Row, Label>): Promise<Fitted>;
  /** Decides the default folds and metric: plain folds and r2, or stratified folds and accuracy. */
  readonly task?: Task;
}

/** A fitted preprocessing step. */
export interface FittedTransformer<In, Out> {
  transform(X: In[]): Out[];
}

/** A preprocessing step. What it learns (a mean, a vocabulary) comes from the rows given to `fit`. */
export interface Transformer<
  In,
  Out,
  Fitted extends FittedTransformer<In, Out> = FittedTransformer<In, Out>,
> {
  fit(data: Dataset<In>): Promise<Fitted>;
}
