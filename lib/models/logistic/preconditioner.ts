/**
 * A cheap guess at Hessian⁻¹ · vector: the answer if the columns of X, less their means, were uncorrelated.
 * It changes no minimum. It halves the solver's steps, and keeps rounding from growing along the way, so that
 * a batch gives what single fits give.
 */
import type { Tensor } from "@tensorflow/tfjs";
import type { Batch } from "./batch";

export type ColumnScales = Record<"means" | "scales", Tensor>;

/** Counting only this share of a column's spread leaves rare words with like scales, which suits text. */
const SHARE = 0.2;

const lastRow = (values: Tensor): Tensor => values.gather([values.shape[0] - 1]);

/** Each column's mean and spread, over rows weighted by how sharply their loss bends. */
export function measureColumns({ X, penalty, shares, isIntercept }: Batch, bends: Tensor): ColumnScales {
  const sums = X.transposeTimes(bends);
  const squares = X.squaresTransposeTimes?.(bends) ?? sums;
  const means = sums.div(lastRow(sums).add(1e-20)).sub(isIntercept);
  const spreads = squares.sub(means.mul(sums)).relu().add(squares.mul(1e-6));
  return { means, scales: spreads.mul(shares.mul(SHARE)).add(penalty) };
}

export function precondition(
  { isIntercept, columnSums }: Batch,
  { means, scales }: ColumnScales,
  vector: Tensor,
): Tensor {
  const centred = vector.sub(means.mul(lastRow(vector))).div(scales);
  return centred.sub(isIntercept.mul(columnSums(means.mul(centred))));
}
