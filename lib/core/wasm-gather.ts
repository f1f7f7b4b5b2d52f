import type { KernelFunc, TensorInfo } from "@tensorflow/tfjs";
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import type { Tf } from "./platform/types";

/**
 * The wasm backend's `gather` works out the place of every number anew, which takes longer than training on the
 * rows that it picks. This copies whole rows, and leaves other axes and bad indices to tfjs.
 */
export function quickenGather(tf: Tf): void {
  const original = tf.getKernel("GatherV2", "wasm");
  const kernelFunc: KernelFunc = (call) => {
    const backend = call.backend as BackendWasm;
    const { x, indices } = call.inputs as Record<string, TensorInfo>;
    const [height, ...rowShape] = x.shape;
    const rows = backend.readSync(indices.dataId) as Int32Array;
    const isByRow = call.attrs?.axis === 0 && !call.attrs.batchDims && x.dtype === "float32";
    if (!isByRow || !rows.every((row) => row >= 0 && row < height)) return original.kernelFunc(call);

    const out = backend.makeOutput([...indices.shape, ...rowShape], x.dtype);
    const [from, to] = [x, out].map((tensor) => backend.typedArrayFromHeap(tensor));
    const width = from.length / height;
    rows.forEach((row, i) => to.set(from.subarray(row * width, (row + 1) * width), i * width));
    return out;
  };
  tf.unregisterKernel("GatherV2", "wasm");
  tf.registerKernel({ ...original, kernelFunc });
}
