/** From training sets to the tensors of a batch. */
import type { Tensor } from "@tensorflow/tfjs";
import type { Tf } from "../../core/tf";
import { type ClassWeight, weighClasses } from "./class-weight";
import { denseDesign } from "./dense-design";
import type { Design } from "./design";
import type { Block } from "./grouping";
import { sparseDesign } from "./sparse-design";
import { summing } from "./sparse-product";
import type { Layout } from "./tensors";

export interface Batch extends Layout, Pick<Design, "X" | "restore" | "dispose"> {
  /** How many models each block has room for. Those that it lacks train on no row. */
  depth: number;
  /** For each row of X and each column of the weights: the row's label as 0 or 1, and how often it counts. */
  y: Tensor;
  counts: Tensor;
  /** For each weight: 1 / C. For the intercept it is as good as 0, but safe to divide by. */
  penalty: Tensor;
  /** For each weight: 1 over the number of equal features that it stands for. */
  shares: Tensor;
  isIntercept: Tensor;
}

export function toTensors(tf: Tf, blocks: Block[], C: number, classWeight: ClassWeight): Batch {
  const [{ outputs, sparse }] = blocks[0].sets;
  const { X, height, width, copies, restore, dispose } = (sparse ? sparseDesign : denseDesign)(tf, blocks);

  const depth = Math.max(...blocks.map(({ sets }) => sets.length));
  const columns = blocks.length * depth * outputs;
  const counts = new Float32Array(height * columns);
  const y = new Float32Array(height * columns);
  const rows = new Array<number>(blocks.length * depth).fill(1);
  for (const [b, { sets }] of blocks.entries()) {
    sets.forEach((set, place) => {
      const m = b * depth + place;
      const { codes, places } = set;
      const weights = weighClasses(classWeight, set);
      let total = 0;
      for (let i = 0; i < codes.length; i++) {
        const weight = weights[codes[i]];
        total += weight;
        for (let k = 0; k < outputs; k++) {
          const at = places[i] * columns + m * outputs + k;
          counts[at] += weight;
          y[at] += weight * Number(codes[i] === (outputs === 1 ? 1 : k));
        }
      }
      // Or a class of great weight would loosen the tolerance until the others are hardly fitted.
      rows[m] = Math.min(total, 10 * codes.length * Math.min(...weights));
    });
  }
  // Copies of a row may disagree about its label.
  for (let at = 0; at < y.length; at++) if (counts[at] > 0) y[at] /= counts[at];

  /** A number for each weight, from how many features it stands for. The models of a block have the same. */
  function byWeight(feature: (count: number) => number, intercept: number): Tensor {
    const n = blocks.length;
    const numbers = new Float32Array((width + 1) * n).fill(intercept);
    for (let j = 0; j < width; j++) for (let b = 0; b < n; b++) numbers[j * n + b] = feature(copies(b, j));
    const column = tf.tensor2d(numbers, [numbers.length, 1]);
    return n === 1 ? column : column.mul(tf.ones([columns / n])).reshape([-1, columns]);
  }
  const tensors = tf.tidy(() => ({
    y: tf.tensor2d(y, [height, columns]),
    counts: tf.tensor2d(counts, [height, columns]),
    // A weight w that c equal columns share costs c · (w / c)² / C.
    penalty: byWeight((count) => 1 / (C * count), 1e-20),
    shares: byWeight((count) => 1 / count, 1),
    isIntercept: tf.tensor2d(new Float32Array(width + 1).fill(1, width), [width + 1, 1]),
  }));
  const columnSums = summing(tf, width + 1);
  return {
    ...tensors,
    columnSums,
    X,
    restore,
    depth,
    features: width + 1,
    outputs,
    rows,
    dispose: () => (dispose(), tf.dispose([tensors, columnSums.parts])),
  };
}
