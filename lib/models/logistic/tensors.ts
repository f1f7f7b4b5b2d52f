/** The solver's book-keeping: freeing tensors, and passing between a batch's columns and a number a model. */
import type { Tensor } from "@tensorflow/tfjs";
import type { Tf } from "../../core/tf";

/** The shape of a batch. Its weights have `features` rows, and `outputs` neighbouring columns for each model. */
export interface Layout {
  features: number;
  outputs: number;
  /** How many rows each model trains on, each counted by its weight. Tolerances are per row. */
  rows: number[];
  /** The sum of each column of a tensor shaped as the weights. */
  columnSums(values: Tensor): Tensor;
}

/**
 * `tf.tidy` for work that awaits. `update` replaces some of the tensors in `now`, and frees the old ones with
 * all that were made on the way. The last ones are freed when the work ends, in whatever way.
 */
export async function withTensors<State extends Record<string, Tensor>, Result>(
  tf: Tf,
  work: (now: State, update: (compute: () => Record<string, Tensor>) => void) => Promise<Result>,
): Promise<Result> {
  const now: Record<string, Tensor> = {};
  try {
    return await work(now as State, (compute) => {
      for (const [name, tensor] of Object.entries(tf.tidy(compute))) {
        now[name]?.dispose();
        now[name] = tensor;
      }
    });
  } finally {
    tf.dispose(now);
  }
}

export interface PerModel {
  /** The sum of each model's entries in one row. */
  total(compute: () => Tensor): number[];
  /** Each model's dot product, and its largest entry. */
  dot(a: Tensor, b: Tensor): number[];
  largest(compute: () => Tensor): number[];
  /** One number a model, as a row that multiplies each model's columns. */
  row(values: number[]): Tensor;
  /** Each model's columns. */
  columns(tensor: Tensor): Float32Array[][];
}

export function perModel(tf: Tf, { outputs, rows, columnSums }: Layout): PerModel {
  /** The numbers of a tensor, cut into equal runs. */
  function read(compute: () => Tensor, runs: number): Float32Array[] {
    const tensor = tf.tidy(compute);
    const numbers = tensor.dataSync<"float32">();
    tensor.dispose();
    const length = numbers.length / runs;
    return Array.from({ length: runs }, (_, i) => numbers.subarray(i * length, (i + 1) * length));
  }
  const sums = (compute: () => Tensor): number[] =>
    read(compute, rows.length).map((run) => run.reduce((a, b) => a + b));
  return {
    total: sums,
    dot: (a, b) => sums(() => columnSums(a.mul(b))),
    largest: (compute) => read(() => compute().max(0), rows.length).map((run) => Math.max(...run)),
    row: (values) =>
      tf.tensor1d(new Float32Array(rows.length * outputs).map((_, k) => values[Math.floor(k / outputs)])),
    columns(tensor) {
      const all = read(() => tensor.transpose(), rows.length * outputs);
      return rows.map((_, m) => all.slice(m * outputs, (m + 1) * outputs));
    },
  };
}
