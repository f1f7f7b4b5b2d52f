import type { Tensor } from "@tensorflow/tfjs";
import type { Tf } from "../../core/tf";

/** The numbers in the tensor that `compute` makes. Every tensor made on the way is disposed of. */
export function evaluate(tf: Tf, compute: () => Tensor): Float32Array {
  // Read outside `tidy`, which would search a returned array for tensors, number by number.
  const result = tf.tidy(compute);
  try {
    return result.dataSync() as Float32Array;
  } finally {
    result.dispose();
  }
}
