import type { SparseMatrix } from "../../core/sparse-matrix";

/** Features in the form that the solver takes. */
export interface Design {
  /** The last column is all ones, and its weight is the intercept. */
  matrix: SparseMatrix;
  penalty: Float64Array;
  /** How many identical features each column stands for. Its weight is the sum of theirs. */
  copies: Float64Array;
  /** One output's weights, in terms of the features as they were given. */
  restore(weights: Float64Array): { coef: number[]; intercept: number };
}

/**
 * One model's training problem: minimise  Σ loss(row) + ½ Σ penalty · weight².  A vector with several
 * outputs holds them one after another: all of the first class's numbers, then the second's.
 */
export interface Problem extends Design {
  /** The rows of `matrix` to train on; a row may repeat. No other row counts. */
  rows: Int32Array;
  /** The class of each of those rows, from 0. */
  codes: Int32Array;
  /** The design's penalty, once for each output. */
  penalty: Float64Array;
  /** 1 for two classes, otherwise the number of classes. */
  outputs: number;
}

/**
 * The products that a solver asks for: X · v, Xᵀ · v, and Xᵀ · diag(curvatures) · X · v. The last is only for
 * presence features and two classes.
 */
export type ProductKind = "plain" | "transposed" | "curved";

/** A solver's request: put the product with `vector` in `result`. `vector` may get rounded in place. */
export interface Product {
  kind: ProductKind;
  vector: Float64Array;
  result: Float64Array;
  /** Each training row's curvature, where it has changed since the last curved product. */
  curvatures?: Float64Array;
}

/** A computation that pauses whenever it needs a matrix product, so that many can share one. */
export type Solving<Result> = Generator<Product, Result, void>;

/** Does the products of several problems in one tfjs operation. A problem is known by its position. */
export interface Multiplier {
  /** Adds a request's vector to the next product of its kind. A problem has one request at a time. */
  put(position: number, request: Product): void;
  /** Does all the waiting products of one kind. */
  multiply(kind: ProductKind): void;
  /** Fills in a request's result, from the latest `multiply`. */
  take(position: number, request: Product): void;
  dispose(): void;
}
