import { describe, InputError } from "../core/errors";
import { checkInteger } from "../core/options";
import { packages } from "../core/platform/packages";

/**
 * A d3-format string such as ".1%", "+.1%", ".4f" or ",d", or a function that writes a number. In a table,
 * "points" and "+points" write a share in percentage points: 0.037 as 3.7 and +3.7.
 */
export type NumberFormat = string | ((value: number) => string);

export const MISSING = "—";

/** The function that writes numbers in the given format. */
export function numberWriter(where: string, format: NumberFormat): (value: number) => string {
  if (typeof format === "function") return format;
  const d3 = packages.d3Format();
  if (format === "points" || format === "+points") {
    const write = d3.format(format.replace("points", ".1f"));
    return (share) => write(100 * share).replace(/^[+−]0\.0$/, "0.0");
  }
  try {
    return d3.format(format);
  } catch {
    throw new InputError(where, `the format ${describe(format)} is not valid. Try ".1%", ".3f" or ",d".`);
  }
}

const MAX_DECIMALS = 4;

/** Writes a column of numbers with the same decimals throughout: as few as are exact, and 4 at most. */
export function commonWriter(values: readonly number[]): (value: number) => string {
  const isExact = (value: number, decimals: number): boolean =>
    !Number.isFinite(value) || Math.abs(value - Number(value.toFixed(decimals))) <= 1e-7 * Math.abs(value);
  let decimals = values.some((value) => Number.isFinite(value) && !Number.isInteger(value)) ? 1 : 0;
  while (decimals < MAX_DECIMALS && !values.every((value) => isExact(value, decimals))) decimals++;
  return (value) =>
    value !== 0 && Math.abs(value) < 10 ** -MAX_DECIMALS ? value.toExponential(1) : value.toFixed(decimals);
}

export function isMissing(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}

/** Any value that is not a number, as a table cell shows it. */
export function writeValue(value: unknown): string {
  if (isMissing(value)) return MISSING;
  if (typeof value === "string") return value;
  if (value instanceof Date && !Number.isNaN(value.getTime())) {
    return value.toISOString().replace(/T00:00:00\.000Z$/, "");
  }
  return packages.inspect()(value, { breakLength: Infinity, compact: true, maxArrayLength: 20 });
}

/**
 * A share written as a percentage.
 *
 * @example
 * percent(0.9533); // "95.3%"
 * percent(0.94, 3); // "94.000%"
 */
export function percent(share: number | undefined, digits = 1): string {
  checkInteger("percent", "digits", digits, 0, 20);
  if (isMissing(share)) return MISSING;
  if (typeof share !== "number")
    throw new InputError("percent", `the share is ${describe(share)}. Use a number.`);
  return numberWriter("percent", `.${digits}%`)(share);
}
