import { describe, InputError } from "../core/errors";
import { checkBetween } from "../core/options";
import { range } from "../core/statistics";

/**
 * Holm's correction (1979) for several tests at once: the adjusted p-values, in the order given. The smallest
 * of m is multiplied by m, the next by m − 1, and so on, and none may overtake a larger one. Calling those
 * below 0.05 significant keeps the chance of even one false alarm within 5%, however the tests hang together.
 *
 * @example
 * holm([0.01, 0.04, 0.03]); // about [0.03, 0.06, 0.06]
 */
export function holm(pValues: readonly number[]): number[] {
  if (!Array.isArray(pValues)) {
    throw new InputError("holm", `pValues is ${describe(pValues)}. Use an array of p-values.`);
  }
  const ascending = range(pValues.length);
  for (const i of ascending) checkBetween("holm", `pValues[${i}]`, pValues[i], 0, 1);
  ascending.sort((i, j) => pValues[i] - pValues[j]);

  const adjusted = new Array<number>(pValues.length);
  let highest = 0;
  ascending.forEach((i, rank) => {
    highest = Math.max(highest, (pValues.length - rank) * pValues[i]);
    adjusted[i] = Math.min(1, highest);
  });
  return adjusted;
}
