import type { KernelFunc, Tensor, TensorInfo } from "@tensorflow/tfjs";
import { type SparseMatrix, transpose } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";

/** A sparse matrix held by tfjs, which has no such type of its own. Use it inside `tf.tidy`. */
export interface SparseTensor {
  /** X · dense, or Xᵀ · dense. */
  matMul(dense: Tensor, transposed: boolean): Tensor;
  /** The tensors to dispose of afterwards. */
  parts: Tensor[];
}

/** The matrix's last row and last column must not be empty. */
export function sparseTensor(tf: Tf, matrix: SparseMatrix): SparseTensor {
  return tf.getBackend() === "tensorflow" ? byCoordinates(tf, matrix) : bySegments(tf, matrix);
}

/** The row of each entry, written to every `stride`-th place. */
function entryRows({ rows, starts, indices }: SparseMatrix, stride: number): Int32Array {
  const result = new Int32Array(indices.length * stride);
  for (let i = 0; i < rows; i++) for (let t = starts[i]; t < starts[i + 1]; t++) result[t * stride] = i;
  return result;
}

/** Each row of the product is a sum of rows of the dense matrix: a segment sum. */
function bySegments(tf: Tf, matrix: SparseMatrix): SparseTensor {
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
    matMul(dense, transposed) {
      const { indices, segments, values, inOrder } = transposed ? flipped : plain;
      if (!values || !inOrder) return tf.sparse.sparseSegmentSum(dense, indices, segments);
      return tf.sparse.sparseSegmentSum(tf.mul(tf.gather(dense, indices), values), inOrder, segments);
    },
  };
}

const KERNEL = "SparseTensorDenseMatMul";

/** TensorFlow's own sparse product, up to ten times as fast there as its segment sum. */
function byCoordinates(tf: Tf, matrix: SparseMatrix): SparseTensor {
  // tfjs stays loaded when this library is reloaded, and so does the kernel.
  if (!tf.getKernel(KERNEL, "tensorflow")) {
    tf.registerKernel({ kernelName: KERNEL, backendName: "tensorflow", kernelFunc: nativeMatMul });
  }
  const { rows, columns, indices } = matrix;
  const pairs = entryRows(matrix, 2);
  for (let t = 0; t < indices.length; t++) pairs[2 * t + 1] = indices[t];
  const coordinates = tf.tensor2d(pairs, [indices.length, 2], "int32");
  const values = tf.tensor1d(
    matrix.values ? new Float32Array(matrix.values) : new Float32Array(indices.length).fill(1),
  );
  return {
    parts: [coordinates, values],
    matMul: (dense, transposed) =>
      tf.engine().runKernel(KERNEL, { coordinates, values, dense }, { rows, columns, transposed }),
  };
}

/** What tfjs-node's backend offers for running a TensorFlow operation that it does not wrap. */
interface NativeBackend {
  binding: Record<"TF_ATTR_TYPE" | "TF_ATTR_BOOL" | "TF_FLOAT" | "TF_INT32", number>;
  write(values: Int32Array, shape: number[], dtype: string): object;
  disposeData(dataId: object): void;
  executeSingleOutput(name: string, attributes: object[], inputs: unknown[]): TensorInfo;
}

const nativeMatMul: KernelFunc = (call) => {
  const backend = call.backend as NativeBackend;
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_FLOAT, TF_INT32 } = backend.binding;
  const { coordinates, values, dense } = call.inputs;
  const { rows, columns, transposed } = call.attrs as { rows: number; columns: number; transposed: boolean };
  // The shape must be int64, which the addon takes as pairs of low and high words.
  const shape = { dataId: backend.write(Int32Array.of(rows, 0, columns, 0), [2], "int64") };
  const attributes = [
    { name: "T", type: TF_ATTR_TYPE, value: TF_FLOAT },
    { name: "Tindices", type: TF_ATTR_TYPE, value: TF_INT32 },
    { name: "adjoint_a", type: TF_ATTR_BOOL, value: transposed },
    { name: "adjoint_b", type: TF_ATTR_BOOL, value: false },
  ];
  try {
    return backend.executeSingleOutput(KERNEL, attributes, [coordinates, values, shape, dense]);
  } finally {
    backend.disposeData(shape.dataId);
  }
};
