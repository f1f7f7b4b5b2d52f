import { getHost } from "./host";
import { packages } from "./platform/packages";

/** The largest sizes that the library accepts, so that a typo is refused and does not kill the kernel. */
export const LIMITS = { rows: 10_000_000, splits: 1_000_000 } as const;

/** Bad input. The message names the function, the parameter, the value, the limit and what to try. */
export class InputError extends Error {
  constructor(where: string, problem: string) {
    super(`${where}: ${problem}`);
    this.name = "InputError";
  }
}

const told = new WeakMap<object, Set<string>>();

/**
 * Tells the user of something doubtful that does not stop the work. It may recur on every fold, so a cell
 * hears it once, and so does a script. Warnings whose wording varies count as one if they share a `topic`.
 */
export function warn(where: string, problem: string, topic = `${where}: ${problem}`): void {
  const listener = getHost()?.signal ?? console.warn;
  const topics = told.get(listener) ?? new Set();
  if (!topics.has(topic)) console.warn(`Warning: ${where}: ${problem}`);
  told.set(listener, topics.add(topic));
}

/** A value as an error message shows it: short, and with a hint where an `await` is missing. */
export function describe(value: unknown): string {
  if (value instanceof Promise) return "a Promise (is an `await` missing?)";
  const options = { depth: 1, maxArrayLength: 4, maxStringLength: 40, breakLength: Infinity };
  const text =
    typeof value === "string" && value.length <= 40
      ? JSON.stringify(value)
      : packages.inspect()(value, options);
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}

/** A whole number with thousands separators. */
export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}
