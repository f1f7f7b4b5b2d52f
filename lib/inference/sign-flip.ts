import { createRandom } from "../core/random";
import { sum } from "../core/statistics";
import { mcNemarTest } from "./mcnemar-test";

const MAX_EXACT = 14;
const DRAWS = 3999;
/** More units than this are added up in lots, which are as independent as the units were. */
const MAX_LOTS = 256;

/**
 * The paired permutation test, two-sided. `gains` holds, for each independent unit, by how much one model
 * beat the other. If neither is better, each gain could as well have had the other sign; the p-value is
 * the share of all those sign patterns whose total lies as far from 0 as the one seen.
 */
export function signFlipPValue(gains: readonly number[], seed: number): number {
  const decisive = gains.filter((gain) => gain !== 0);
  const wins = decisive.filter((gain) => gain > 0).length;
  // Gains of one size are tosses of a coin, which is McNemar's exact test.
  if (new Set(decisive.map(Math.abs)).size <= 1) return mcNemarTest(wins, decisive.length - wins).pValue;

  const seen = Math.abs(sum(decisive)) * (1 - 1e-9);
  const countAsFar = (totals: number[]): number => totals.filter((total) => Math.abs(total) >= seen).length;
  if (decisive.length <= MAX_EXACT) {
    const totals = decisive.reduce((so, gain) => so.flatMap((total) => [total + gain, total - gain]), [0]);
    return countAsFar(totals) / totals.length;
  }

  const lots = new Array<number>(Math.min(MAX_LOTS, decisive.length)).fill(0);
  decisive.forEach((gain, k) => (lots[k % MAX_LOTS] += gain));
  const random = createRandom(seed);
  function draw(): number {
    let total = 0;
    // The sign is 1 or −1 by the last random bit. A branch that can't be foreseen would take longer.
    for (let k = 0; k < lots.length; k++) total += lots[k] * (2 * (random.seed() & 1) - 1);
    return total;
  }
  return (countAsFar(Array.from({ length: DRAWS }, draw)) + 1) / (DRAWS + 1);
}
