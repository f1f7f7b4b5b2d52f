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
  /** 1 for two classes, otherwise the number of classes. */
  outputs: number;
}

/** A solver's request: put X · `vector` (or Xᵀ · `vector`) in `result`. `vector` may get rounded in place. */
export interface Product {
  transposed: boolean;
  vector: Float64Array;
  result: Float64Array;
  /** Σ |vector|, where the solver has it to hand. */
  magnitude?: number;
}

/** A computation that pauses whenever it needs a matrix product, so that many can share one. */
export type Solving<Result> = Generator<Product, Result, void>;

/** Does the products of several problems in one tfjs operation. */
export interface Multiplier {
  /** Each request comes with the position of its problem. */
  multiply(transposed: boolean, requests: [number, Product][]): void;
  dispose(): void;
}
