import { distance } from "fastest-levenshtein";
import { describe, formatCount, InputError } from "./errors";

/** ` Did you mean "nSplits"?` where one of `known` is close to `name`, otherwise nothing. */
export function suggest(name: string, known: readonly string[]): string {
  const fold = (text: string): string => text.toLowerCase().replace(/[_\s]/g, "");
  const gap = (candidate: string): number => distance(fold(name), fold(candidate));
  const [closest] = [...known].sort((a, b) => gap(a) - gap(b));
  return closest !== undefined && gap(closest) <= Math.min(2, name.length / 2)
    ? ` Did you mean "${closest}"?`
    : "";
}

/** Refuses anything but an object whose keys are all `known`. */
export function checkOptions<T extends object>(
  where: string,
  options: T,
  known: readonly (keyof T & string)[],
): void {
  if (
    typeof options !== "object" ||
    options === null ||
    Array.isArray(options) ||
    options instanceof Promise
  ) {
    const example = known.length > 0 ? `, such as { ${known[0]}: … }` : "";
    throw new InputError(where, `options go in one object${example}, but it was given ${describe(options)}.`);
  }
  for (const key of Object.keys(options)) {
    if ((known as readonly string[]).includes(key)) continue;
    const list = known.length > 0 ? `The options are ${known.join(", ")}.` : "It takes no options.";
    throw new InputError(where, `there is no option "${key}".${suggest(key, known)} ${list}`);
  }
}

/** Refuses anything but a whole number from `min` to `max`. */
export function checkInteger(where: string, name: string, value: unknown, min: number, max = Infinity): void {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return;
  const range = max === Infinity ? `of at least ${min}` : `from ${formatCount(min)} to ${formatCount(max)}`;
  throw new InputError(where, `${name} is ${describe(value)}. Use a whole number ${range}.`);
}

/** Refuses anything but a finite number above zero. */
export function checkPositive(where: string, name: string, value: unknown): void {
  if (Number.isFinite(value) && (value as number) > 0) return;
  throw new InputError(where, `${name} is ${describe(value)}. Use a finite number above 0.`);
}

/** Refuses anything but a number from `min` to `max`, both included. */
export function checkBetween(where: string, name: string, value: unknown, min: number, max: number): void {
  if (typeof value === "number" && value >= min && value <= max) return;
  throw new InputError(where, `${name} is ${describe(value)}. Use a number from ${min} to ${max}.`);
}

/** Refuses anything but one of `choices`. */
export function checkChoice(where: string, name: string, value: unknown, choices: readonly unknown[]): void {
  if (choices.includes(value)) return;
  throw new InputError(where, `${name} is ${describe(value)}. Use ${choices.map(describe).join(" or ")}.`);
}

/** Refuses a seed that NumPy would refuse. Undefined, meaning unseeded, is allowed. */
export function checkSeed(where: string, seed: unknown, name = "randomState"): void {
  if (seed !== undefined) checkInteger(where, name, seed, 0, 2 ** 32 - 1);
}
