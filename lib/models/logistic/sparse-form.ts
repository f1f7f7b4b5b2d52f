import type { Tensor } from "@tensorflow/tfjs";
import { type SparseMatrix, transpose } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";

/** Whether the operand, and the product, have their vectors as rows. Otherwise they are columns. */
export interface Layout {
  rowsIn: boolean;
  rowsOut: boolean;
}

/** A sparse matrix in the tensors that suit a backend. Every form adds a product's terms in the same order. */
export interface SparseForm {
  /** X · dense, or Xᵀ · dense. Use it inside `tf.tidy`. */
  matMul(dense: Tensor, transposed: boolean, layout: Layout): Tensor;
  /** The tensors to dispose of afterwards. */
  parts: Tensor[];
}

/** A form's `matMul`, from one that knows only columns. */
export function inAnyLayout(
  tf: Tf,
  byColumns: (dense: Tensor, transposed: boolean) => Tensor,
): SparseForm["matMul"] {
  return (dense, transposed, { rowsIn, rowsOut }) => {
    const product = byColumns(rowsIn ? tf.transpose(dense) : dense, transposed);
    return rowsOut ? tf.transpose(product) : product;
  };
}

/** The row of each entry, written to every `stride`-th place. */
export function entryRows({ rows, starts, indices }: SparseMatrix, stride: number): Int32Array {
  const result = new Int32Array(indices.length * stride);
  for (let i = 0; i < rows; i++) for (let t = starts[i]; t < starts[i + 1]; t++) result[t * stride] = i;
  return result;
}

/**
 * For the wasm backend. Each row of the product is a sum of rows of the dense matrix: a segment sum. The matrix's
 * last row and last column must not be empty.
 */
export function bySegments(tf: Tf, matrix: SparseMatrix): SparseForm {
  const [plain, flipped] = [matrix, transpose(matrix)].map((side) => ({
    indices: tf.tensor1d(side.indices, "int32"),
    segments: tf.tensor1d(entryRows(side, 1), "int32"),
    ...(side.values && {
      values: tf.tensor2d(new Float32Array(side.values), [side.values.length, 1]),
      inOrder: tf.range(0, side.values.length, 1, "int32"),
    }),
  }));
  return {
    parts: [...Object.values(plain), ...Object.values(flipped)],
    matMul: inAnyLayout(tf, (dense, transposed) => {
      const { indices, segments, values, inOrder } = transposed ? flipped : plain;
      if (!values || !inOrder) return tf.sparse.sparseSegmentSum(dense, indices, segments);
      return tf.sparse.sparseSegmentSum(tf.mul(tf.gather(dense, indices), values), inOrder, segments);
    }),
  };
}
