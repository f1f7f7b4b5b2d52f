/** How a student's result differs from the right one. */

const MOST_ITEMS = 12;
const MOST_CHARACTERS = 200;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const isCollection = (value: unknown): value is Set<unknown> => value instanceof Set || value instanceof Map;

/** A value as a student would type it. What is left out is marked with …. */
export function written(value: unknown, depth = 0): string {
  if (typeof value === "number")
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "一个函数";
  if (value instanceof Promise) return "一个 Promise（是不是漏了 await？）";
  if (!isObject(value)) return String(value);
  if (depth > 3) return "…";
  if (isCollection(value)) return `${value.constructor.name} ${written([...value], depth)}`;

  const items = isList(value)
    ? Array.from({ length: Math.min(value.length, MOST_ITEMS + 1) }, (_, i) => written(value[i], depth + 1))
    : Object.keys(value)
        .slice(0, MOST_ITEMS + 1)
        .map((key) => `${key}: ${written(value[key], depth + 1)}`);
  const whole = items.map((item, i) => (i < MOST_ITEMS ? item : "…")).join(", ");
  const text = whole.length > MOST_CHARACTERS ? `${whole.slice(0, MOST_CHARACTERS)}…` : whole;
  return isList(value) ? `[${text}]` : `{ ${text} }`;
}

export interface Difference {
  /** Where it lies, such as "[2].test"; empty for the value as a whole. */
  place: string;
  actual: unknown;
  expected: unknown;
}

/** The first place at which two values differ. A record may have more fields than are expected. */
export function findDifference(
  actual: unknown,
  expected: unknown,
  within: number,
  place = "",
): Difference | undefined {
  const here = { place, actual, expected };
  if (typeof expected === "number" && typeof actual === "number") {
    return Object.is(actual, expected) || Math.abs(actual - expected) <= within ? undefined : here;
  }
  if (!isObject(expected) || !isObject(actual)) return actual === expected ? undefined : here;
  if (isCollection(expected) || expected instanceof Date) {
    throw new TypeError("equals cannot hold a Set, a Map or a Date. Compare arrays or numbers");
  }
  if (isList(expected) !== isList(actual)) return here;
  for (const key of [...(isList(expected) ? ["length"] : []), ...Object.keys(expected)]) {
    const step = /^\d+$/.test(key) ? `[${key}]` : `.${key}`;
    const found = findDifference(actual[key], expected[key], key === "length" ? 0 : within, place + step);
    if (found) return found;
  }
  return undefined;
}
