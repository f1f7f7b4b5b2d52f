/** A sparse matrix times a dense one. tfjs has no such operation, so each backend needs a way of its own. */
import type { KernelFunc, Tensor, TensorInfo } from "@tensorflow/tfjs";
import type { SparseMatrix } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";

export interface SparseProduct {
  /** The matrix times `dense`. Use it inside `tf.tidy`. */
  (dense: Tensor): Tensor;
  /** The tensors that hold the matrix, to dispose of afterwards. */
  parts: Tensor[];
}

/** The matrix's last row must not be empty. */
export function sparseProduct(tf: Tf, matrix: SparseMatrix): SparseProduct {
  const entryRows = new Int32Array(matrix.indices.length);
  for (let i = 0; i < matrix.rows; i++) entryRows.fill(i, matrix.starts[i], matrix.starts[i + 1]);
  return (tf.getBackend() === "tensorflow" ? byTensorFlow : bySegments)(tf, matrix, entryRows);
}

/** Sums each column. On wasm, the product with a row of ones is four times as fast as `sum(0)`. */
export function summing(tf: Tf, height: number): SparseProduct {
  if (tf.getBackend() !== "wasm") return Object.assign((dense: Tensor) => dense.sum(0), { parts: [] });
  const indices = Int32Array.from({ length: height }, (_, i) => i);
  return sparseProduct(tf, { rows: 1, columns: height, starts: Int32Array.of(0, height), indices });
}

/** Each row of the product is a sum of the dense matrix's rows, one for each entry: a segment sum. */
function bySegments(tf: Tf, { indices, values }: SparseMatrix, entryRows: Int32Array): SparseProduct {
  const { sparseSegmentSum } = tf.sparse;
  const [segments, columns] = [entryRows, indices].map((numbers) => tf.tensor1d(numbers, "int32"));
  if (!values) {
    return Object.assign((dense: Tensor) => sparseSegmentSum(dense, columns, segments), {
      parts: [segments, columns],
    });
  }
  const factors = tf.tensor2d(new Float32Array(values), [values.length, 1]);
  const inOrder = tf.range(0, values.length, 1, "int32");
  // Segments of one entry each pick out rows, as `gather` does, with no call from JavaScript for each.
  const times = (dense: Tensor): Tensor =>
    sparseSegmentSum(sparseSegmentSum(dense, columns, inOrder).mul(factors), inOrder, segments);
  return Object.assign(times, { parts: [segments, columns, factors, inOrder] });
}

/** What tfjs-node's backend offers for running one of TensorFlow's own operations. */
interface NativeBackend {
  binding: {
    TF_FLOAT: number;
    executeOp(name: string, attributes: [], inputs: number[], outputs: 1): object[];
  };
  write(words: Int32Array, shape: number[], dtype: string): object;
  getInputTensorIds(inputs: unknown[]): number[];
  createOutputTensor(metadata: object): TensorInfo;
}

function runOperation(tf: Tf, name: string, inputs: Record<string, Tensor>): Tensor {
  const kernelFunc: KernelFunc = ({ backend, inputs }) => {
    const native = backend as NativeBackend;
    const [output] = native.binding.executeOp(name, [], native.getInputTensorIds(Object.values(inputs)), 1);
    // tfjs has no type for a compressed matrix, but only passes it on.
    return native.createOutputTensor({ ...output, dtype: native.binding.TF_FLOAT });
  };
  if (!tf.getKernel(name, "tensorflow"))
    tf.registerKernel({ kernelName: name, backendName: "tensorflow", kernelFunc });
  return tf.engine().runKernel(name, inputs);
}

/** TensorFlow itself has the operation. It takes each entry's row and column, the values, and the shape. */
function byTensorFlow(tf: Tf, matrix: SparseMatrix, entryRows: Int32Array): SparseProduct {
  // tfjs has no int64. The addon takes each as a low word and a high word.
  function int64(words: Int32Array, shape: number[]): Tensor {
    const dataId = (tf.backend() as unknown as NativeBackend).write(words, shape, "int64");
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: "int32" });
  }
  const { rows, columns, indices, values } = matrix;
  const words = new Int32Array(4 * indices.length);
  for (let t = 0; t < indices.length; t++) {
    words[4 * t] = entryRows[t];
    words[4 * t + 2] = indices[t];
  }
  const entries = {
    coordinates: int64(words, [indices.length, 2]),
    values: values ? tf.tensor1d(new Float32Array(values)) : tf.ones([indices.length]),
    shape: int64(Int32Array.of(rows, 0, columns, 0), [2]),
  };
  const product = (name: string, sparse: Record<string, Tensor>): SparseProduct =>
    Object.assign((dense: Tensor) => runOperation(tf, name, { ...sparse, dense }), {
      parts: Object.values(sparse),
    });
  try {
    // Compressed rows multiply three times as fast, but not every build of TensorFlow has them.
    const compressed = runOperation(tf, "SparseTensorToCSRSparseMatrix", entries);
    tf.dispose(entries);
    return product("SparseMatrixMatMul", { compressed });
  } catch {
    return product("SparseTensorDenseMatMul", entries);
  }
}
