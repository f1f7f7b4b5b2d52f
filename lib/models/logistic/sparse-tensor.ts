import type { Tensor } from "@tensorflow/tfjs";
import type { SparseMatrix } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";
import { evaluate } from "./evaluate";
import { byCompressedRows, byCoordinates } from "./native-forms";
import { bySegments, type SparseForm } from "./sparse-form";

/**
 * A sparse matrix held by tfjs, which has no such type of its own. It multiplies several vectors at once. They
 * lie end to end, and so do their products.
 */
export interface SparseTensor {
  /** X · v, or Xᵀ · v. */
  times(vectors: Float32Array, transposed: boolean): Float32Array;
  /** Xᵀ · diag(c) · X · v, with a c for each v. An array that is passed again must not have changed. */
  curvedTimes(vectors: Float32Array, curvatures: Float32Array[]): Float32Array;
  dispose(): void;
}

const ROWS = { rowsIn: true, rowsOut: true };
const COLUMNS = { rowsIn: false, rowsOut: false };

/** From this many vectors on, the native backend's compressed rows pay for being made. */
const MANY = 4;

/** With no more entries than this, X · v for one vector takes less time than starting a tfjs operation. */
const TINY = 10_000;

function formFor(tf: Tf, matrix: SparseMatrix, vectors: number): SparseForm {
  if (tf.getBackend() !== "tensorflow") return bySegments(tf, matrix);
  return (vectors >= MANY && byCompressedRows(tf, matrix)) || byCoordinates(tf, matrix);
}

/** `mostVectors` is how many it will be given at once, at most. */
export function sparseTensor(tf: Tf, matrix: SparseMatrix, mostVectors: number): SparseTensor {
  const { matMul, parts } = formFor(tf, matrix, mostVectors);
  const { rows, columns } = matrix;
  const isTiny = !matrix.values && matrix.indices.length <= TINY;
  /** The latest curvatures, and the same as the columns of a tensor. */
  let stacked: { curvatures: Float32Array[]; tensor: Tensor } | undefined;
  let buffer = new Float32Array(0);

  // Without tf.tensor2d's checks, which a small fit would repeat dozens of times.
  const tensorOf = (numbers: Float32Array, width: number): Tensor =>
    tf.engine().makeTensor(numbers, [numbers.length / width, width], "float32");

  function times(vectors: Float32Array, transposed: boolean): Float32Array {
    const length = transposed ? rows : columns;
    if (isTiny && !transposed && vectors.length === length) return rowSums(matrix, vectors);
    const [width, layout] = vectors.length === length ? [1, COLUMNS] : [length, ROWS];
    return evaluate(tf, () => matMul(tensorOf(vectors, width), transposed, layout));
  }

  function stack(curvatures: Float32Array[]): Tensor {
    const known = stacked?.curvatures;
    if (known?.length === curvatures.length && known.every((c, i) => c === curvatures[i]))
      return stacked!.tensor;
    const size = curvatures.length * rows;
    if (buffer.length < size) buffer = new Float32Array(size);
    curvatures.forEach((c, i) => buffer.set(c, i * rows));
    stacked?.tensor.dispose();
    stacked = { curvatures, tensor: tf.tidy(() => tf.transpose(tensorOf(buffer.subarray(0, size), rows))) };
    return stacked.tensor;
  }

  return {
    times,
    curvedTimes(vectors, curvatures) {
      if (curvatures.length > 1) {
        const factors = stack(curvatures);
        return evaluate(tf, () => {
          const scores = matMul(tensorOf(vectors, columns), false, { rowsIn: true, rowsOut: false });
          return matMul(tf.mul(scores, factors), true, { rowsIn: false, rowsOut: true });
        });
      }
      // For one vector, a loop gives the same numbers sooner than a third operation.
      const [scores, [factors]] = [times(vectors, false), curvatures];
      for (let i = 0; i < rows; i++) scores[i] *= factors[i];
      return times(scores, true);
    },
    dispose: () => tf.dispose(stacked ? [...parts, stacked.tensor] : parts),
  };
}

/** X · v for presence features. v is on a grid where the sums are exact, so they are those that tfjs gives. */
function rowSums({ rows, starts, indices }: SparseMatrix, vector: Float32Array): Float32Array {
  const sums = new Float32Array(rows);
  for (let i = 0, t = 0; i < rows; i++) {
    let sum = 0;
    for (const end = starts[i + 1]; t < end; t++) sum += vector[indices[t]];
    sums[i] = sum;
  }
  return sums;
}
