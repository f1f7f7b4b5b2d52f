import type { Tensor } from "@tensorflow/tfjs";

/** The matrix X of a batch. Its last column is all ones, and the weight of that is the intercept. */
export interface DesignMatrix {
  /** X · weights, and Xᵀ · values. */
  times(weights: Tensor): Tensor;
  transposeTimes(values: Tensor): Tensor;
  /** The same with each entry of X squared. It is absent where every entry is 0 or 1. */
  squaresTransposeTimes?(values: Tensor): Tensor;
}

/** One class's weights, in terms of the features as they were given. */
export interface Weights {
  coef: number[];
  intercept: number;
}

/** The rows of several training sets, as the solver takes them. */
export interface Design {
  X: DesignMatrix;
  /** How many rows each block's X has, and how many columns before the ones. Smaller blocks are padded. */
  height: number;
  width: number;
  /** How many equal features a column of a block stands for. */
  copies(block: number, column: number): number;
  /** Turns the solver's columns for a model of a block into its weights. It needs no tensor. */
  restore(block: number, columns: Float32Array[]): Weights[];
  dispose(): void;
}
