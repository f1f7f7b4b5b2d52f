/** Dietterich's 5×2cv test (1998): five times, cut the rows in half and let each half train in turn. */
import { createRandom } from "../core/random";
import { mean, range } from "../core/statistics";
import type { Splitter } from "../core/types";
import { groupShuffleSplit, shuffleSplit } from "../splitters/index";
import { student } from "./interval";

const ROUNDS = 5;

/** The ten splits; for a given seed, those of mlxtend's `paired_ttest_5x2cv`. A group stays in one half. */
export function fiveByTwoSplitter(seed: number): Splitter {
  return {
    *split(data) {
      const random = createRandom(seed);
      const halver = data.groups ? groupShuffleSplit : shuffleSplit;
      for (let round = 0; round < ROUNDS; round++) {
        const randomState = random.randint(32767);
        const [{ train, test }] = halver({ nSplits: 1, testSize: 0.5, randomState }).split(data);
        yield { train, test };
        yield { train: test, test: train };
      }
    },
  };
}

/**
 * The test on the ten differences. The two training sets of a round share no row, so each round gives a fair
 * estimate of the variance. Above the line stands the very first difference alone, so t may even have another
 * sign than their mean. (周志华《机器学习》 puts the mean of the first round's two there.)
 */
export function fiveByTwoTest(differences: number[]): {
  t: number;
  degreesOfFreedom: number;
  pValue: number;
} {
  const variances = range(ROUNDS).map(
    (round) => (differences[2 * round] - differences[2 * round + 1]) ** 2 / 2,
  );
  const { t, pValue } = student(differences[0], Math.sqrt(mean(variances)), ROUNDS);
  return { t, degreesOfFreedom: ROUNDS, pValue };
}
