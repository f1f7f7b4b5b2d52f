import { InputError, LIMITS } from "../core/errors";
import { checkInteger, checkOptions, checkSeed } from "../core/options";
import { freshSeed, type Random } from "../core/random";
import type { Split, Splitter } from "../core/types";
import { defineSplitter } from "./define-splitter";
import { repeatDraw } from "./shuffle-split";

export interface BootstrapOptions {
  /** How many bootstrap samples to draw. Default 200. */
  nSplits?: number;
  /** The seed of the draws. */
  randomState?: number;
}

/** Draws m of m rows with replacement to train on; those never drawn are the test set. */
function drawBootstrap(m: number, random: Random): Split {
  const train = new Array<number>(m);
  const inBag = new Array<boolean>(m).fill(false);
  for (let i = 0; i < m; i++) {
    train[i] = random.randint(m);
    inBag[train[i]] = true;
  }
  const test: number[] = [];
  for (let row = 0; row < m; row++) if (!inBag[row]) test.push(row);
  return { train, test };
}

/**
 * The bootstrap: each split trains on m rows drawn with replacement from the m rows, and tests on the
 * out-of-bag rows, about 1/e = 36.8% of them. On tiny data a draw can take every row; its `test` is then
 * empty, and `crossValidate` and `bootstrapEstimate` skip and count it.
 *
 * @example
 * const [{ train, test }] = bootstrap({ nSplits: 1, randomState: 0 }).split(loadIris());
 * [train.length, new Set(train).size + test.length]; // [150, 150]
 */
export function bootstrap(options: BootstrapOptions = {}): Required<Splitter> {
  checkOptions("bootstrap", options, ["nSplits", "randomState"]);
  const { nSplits = 200, randomState: seed = freshSeed() } = options;
  checkInteger("bootstrap", "nSplits", nSplits, 1, LIMITS.splits);
  checkSeed("bootstrap", seed);
  return defineSplitter("bootstrap", ({ X: { length: m } }) => {
    if (m === 1) throw new InputError("bootstrap", "the data has only 1 row. A split needs at least 2.");
    return repeatDraw({ nSplits, seed }, (random) => drawBootstrap(m, random));
  });
}
