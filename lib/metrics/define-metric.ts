import { describe, InputError } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import type { Awaitable, Untyped } from "../core/loose-types";

const WHERE = "defineMetric";

type Needs = "labels" | "probabilities";

export interface DefineMetricOptions<Need extends Needs = Needs> {
  /** What tables and messages call it. By default the function's own name. */
  name?: string;
  /**
   * What its second argument is: predicted "labels" (the default), or "probabilities". With two classes
   * those are of the larger label; with more, a row for each row, and a third argument `{ labels }` names
   * the columns.
   */
  needs?: Need;
  /** False for an error. Without it, `gridSearch` tries the function on good and poor predictions. */
  greaterIsBetter?: boolean;
}

/** Refuses a `needs` or a `greaterIsBetter` that would otherwise be misread in silence. */
export function checkTraits(where: string, traits: { needs?: string; greaterIsBetter?: boolean }): void {
  const { needs = "labels", greaterIsBetter = true } = traits;
  checkChoice(where, "needs", needs, ["labels", "probabilities"]);
  checkChoice(where, "greaterIsBetter", greaterIsBetter, [true, false]);
}

/**
 * Makes a metric of your own say what it is: its name, whether it scores labels or probabilities, and which
 * way is better. It gives a new function, which you can also call yourself.
 *
 * @example
 * const brier = defineMetric((yTrue, p) => mean(yTrue.map((label, i) => (label - p[i]) ** 2)), {
 *   name: "Brier 分数",
 *   needs: "probabilities",
 *   greaterIsBetter: false,
 * });
 * brier([0, 1], [0.5, 1]); // 0.125
 */
export function defineMetric<
  Fn extends (yTrue: Untyped[], yPred: Untyped[], options: Untyped) => Awaitable<number | undefined>,
  Need extends Needs = Needs,
>(
  fn: Fn,
  options: DefineMetricOptions<Need> = {},
): Fn & { readonly name: string; readonly needs: Need; readonly greaterIsBetter?: boolean } {
  if (typeof fn !== "function") {
    throw new InputError(WHERE, `the first argument is ${describe(fn)}. Use a function of (yTrue, yPred).`);
  }
  checkOptions(WHERE, options, ["name", "needs", "greaterIsBetter"]);
  const own = fn as DefineMetricOptions<Need>;
  const { name = fn.name || "score", needs = own.needs, greaterIsBetter = own.greaterIsBetter } = options;
  if (typeof name !== "string" || name === "") {
    throw new InputError(WHERE, `name is ${describe(name)}. Use a text that is not empty.`);
  }
  checkTraits(WHERE, { needs, greaterIsBetter });

  const metric = ((...args: Parameters<Fn>) => Reflect.apply(fn, undefined, args)) as unknown as Fn;
  Object.defineProperty(metric, "name", { value: name });
  return Object.assign(metric, { needs: needs as Need, greaterIsBetter });
}
