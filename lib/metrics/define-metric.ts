import { describe, InputError } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import type { Awaitable, Untyped } from "../core/loose-types";
import type { Traits } from "./metric";

const WHERE = "defineMetric";

type Needs = "labels" | "probabilities";

export interface DefineMetricOptions<Need extends Needs = Needs> extends Traits<Need> {
  /** What tables and messages call it. By default the function's own name. */
  name?: string;
}

const FLAGS = ["greaterIsBetter", "isSymmetric", "isAccuracy"] as const;

/** Refuses traits that would otherwise be misread in silence. */
export function checkTraits(where: string, traits: Traits): void {
  checkChoice(where, "needs", traits.needs ?? "labels", ["labels", "probabilities"]);
  for (const flag of FLAGS) checkChoice(where, flag, traits[flag] ?? true, [true, false]);
}

/**
 * Makes a metric of your own say what it is: its name, whether it scores labels or probabilities, and which
 * way is better. It gives a new function, which you can also call yourself. A `posLabel` is handed on to `fn`
 * in its third argument, so `defineMetric(recall, { posLabel: "恶性" })` is that class's recall.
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
): Fn & Traits<Need> & { readonly name: string; readonly needs: Need } {
  if (typeof fn !== "function") {
    throw new InputError(WHERE, `the first argument is ${describe(fn)}. Use a function of (yTrue, yPred).`);
  }
  const known = ["needs", "posLabel", ...FLAGS] as const;
  checkOptions(WHERE, options, ["name", ...known]);
  const { name = fn.name || "score" } = options;
  if (typeof name !== "string" || name === "") {
    throw new InputError(WHERE, `name is ${describe(name)}. Use a text that is not empty.`);
  }
  const traits: Traits = Object.fromEntries(known.map((key) => [key, options[key] ?? (fn as Traits)[key]]));
  checkTraits(WHERE, traits);

  const { posLabel } = traits;
  const metric = (...args: Parameters<Fn>): unknown =>
    Reflect.apply(
      fn,
      undefined,
      posLabel === undefined ? args : [args[0], args[1], { posLabel, ...args[2] }],
    );
  Object.defineProperty(metric, "name", { value: name });
  return Object.assign(metric as Fn, traits as { needs: Need });
}
