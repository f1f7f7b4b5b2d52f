/** TensorFlow's own sparse products. tfjs-node does not wrap them, so they are registered as kernels here. */
import type { KernelFunc, NamedTensorMap, Tensor, TensorInfo } from "@tensorflow/tfjs";
import { type SparseMatrix, transpose } from "../../core/sparse-matrix";
import type { Tf } from "../../core/tf";
import { entryRows, inAnyLayout, type SparseForm } from "./sparse-form";

/** What tfjs-node's backend offers for running any TensorFlow operation. */
interface NativeBackend {
  binding: Record<"TF_ATTR_BOOL" | "TF_FLOAT", number> & {
    executeOp(name: string, attributes: object[], inputs: number[], outputs: number): object[];
  };
  write(values: Int32Array, shape: number[], dtype: string): object;
  getInputTensorIds(inputs: unknown[]): number[];
  createOutputTensor(metadata: object): TensorInfo;
}

const registered = new Set<string>();

/** Runs an operation on its inputs in order. The `flags` are those of its attributes that are true. */
function runOp(tf: Tf, name: string, inputs: NamedTensorMap, flags: Record<string, boolean> = {}): Tensor {
  if (!registered.has(name)) {
    // tfjs stays loaded when this library is reloaded, and so does the earlier build's kernel.
    if (tf.getKernel(name, "tensorflow")) tf.unregisterKernel(name, "tensorflow");
    tf.registerKernel({ kernelName: name, backendName: "tensorflow", kernelFunc: kernelFor(name) });
    registered.add(name);
  }
  return tf.engine().runKernel(name, inputs, flags);
}

function kernelFor(name: string): KernelFunc {
  return ({ backend, inputs, attrs = {} }) => {
    const native = backend as NativeBackend;
    const { binding } = native;
    const attributes = Object.keys(attrs)
      .filter((flag) => attrs[flag])
      .map((flag) => ({ name: flag, type: binding.TF_ATTR_BOOL, value: true }));
    const [output] = binding.executeOp(name, attributes, native.getInputTensorIds(Object.values(inputs)), 1);
    // tfjs has no type for a compressed matrix, but only passes it on.
    return native.createOutputTensor({ ...output, dtype: binding.TF_FLOAT });
  };
}

/** A tensor of int64, which the addon takes as pairs of low and high words. */
function int64Tensor(tf: Tf, words: Int32Array, shape: number[]): Tensor {
  const dataId = (tf.backend() as unknown as NativeBackend).write(words, shape, "int64");
  return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: "int32" });
}

/** A matrix as TensorFlow's operations take it: each entry's row and column, each entry's value, and the shape. */
function entriesOf(tf: Tf, matrix: SparseMatrix): Record<"coordinates" | "values" | "shape", Tensor> {
  const { rows, columns, indices, values } = matrix;
  const words = entryRows(matrix, 4);
  for (let t = 0; t < indices.length; t++) words[4 * t + 2] = indices[t];
  return {
    coordinates: int64Tensor(tf, words, [indices.length, 2]),
    values: tf.tensor1d(values ? new Float32Array(values) : new Float32Array(indices.length).fill(1)),
    shape: int64Tensor(tf, Int32Array.of(rows, 0, columns, 0), [2]),
  };
}

/** The form whose product starts soonest, which suits a few vectors. */
export function byCoordinates(tf: Tf, matrix: SparseMatrix): SparseForm {
  const entries = entriesOf(tf, matrix);
  return {
    parts: Object.values(entries),
    matMul: inAnyLayout(tf, (dense, transposed) =>
      runOp(tf, "SparseTensorDenseMatMul", { ...entries, dense }, { adjoint_a: transposed }),
    ),
  };
}

/** Twice as fast for many vectors, on several cores. Gives undefined where TensorFlow was built without it. */
export function byCompressedRows(tf: Tf, matrix: SparseMatrix): SparseForm | undefined {
  const compress = (side: SparseMatrix) => runOp(tf, "SparseTensorToCSRSparseMatrix", entriesOf(tf, side));
  try {
    const parts = tf.tidy(() => [matrix, transpose(matrix)].map(compress));
    return {
      parts,
      matMul: (dense, transposed, { rowsIn, rowsOut }) =>
        runOp(
          tf,
          "SparseMatrixMatMul",
          { sparse: parts[Number(transposed)], dense },
          { transpose_b: rowsIn, transpose_output: rowsOut },
        ),
    };
  } catch (error) {
    if (/registered|Could not find device/.test(String(error))) return undefined;
    throw error;
  }
}
