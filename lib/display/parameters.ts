import { describe, InputError } from "../core/errors";
import { PARAMETER_ERROR } from "../core/host";
import { checkOptions } from "../core/options";

export interface ParameterRule {
  /** The least and the greatest value allowed. */
  min?: number;
  max?: number;
  integer?: boolean;
  /** The values allowed, for a parameter that is a choice. */
  oneOf?: readonly unknown[];
  /** A sentence that gives the reason for the limits. */
  why?: string;
}

const written = (value: unknown): string =>
  typeof value === "string" || Array.isArray(value) ? JSON.stringify(value) : String(value);

function allows({ min = -Infinity, max = Infinity, integer, oneOf }: ParameterRule, value: unknown): boolean {
  if (oneOf) return oneOf.includes(value);
  if (typeof value !== "number" || !Number.isFinite(value)) return false;
  return min <= value && value <= max && (!integer || Number.isInteger(value));
}

function inWords({ min, max, integer, oneOf }: ParameterRule): string {
  if (oneOf) return ` ${oneOf.map(written).join("、")} 之一`;
  const kind = integer ? "整数" : "数";
  if (min === undefined) return max === undefined ? `一个${kind}` : `不大于 ${max} 的${kind}`;
  return max === undefined ? `不小于 ${min} 的${kind}` : ` ${min} 到 ${max} 之间的${kind}`;
}

/**
 * Stops a lesson, with a message in Chinese, when a parameter is outside what the lesson can use. Write
 * `{ K }`, so that the message can name it. Each item of a list must meet the rule.
 *
 * @example
 * const [K, LANGUAGE] = [10, "zh"];
 * checkParameter({ K }, { min: 2, max: 50, integer: true, why: "每种花只有 50 朵" });
 * checkParameter({ LANGUAGE }, { oneOf: ["en", "zh"] });
 */
export function checkParameter(parameters: Record<string, unknown>, rule: ParameterRule): void {
  if (typeof parameters !== "object" || parameters === null || Array.isArray(parameters)) {
    throw new InputError("checkParameter", `it was given ${describe(parameters)}. Use braces, as { K }.`);
  }
  checkOptions("checkParameter", rule, ["min", "max", "integer", "oneOf", "why"]);
  for (const [name, value] of Object.entries(parameters)) {
    const items = Array.isArray(value) ? value : [value];
    if (items.length > 0 && items.every((item) => allows(rule, item))) continue;
    const subject = Array.isArray(value) ? "它不能为空，每一项都应当是" : "它应当是";
    const why = rule.why ? `：${rule.why.replace(/。$/, "")}` : "";
    const message = `${name} 现在是 ${written(value)}，${subject}${inWords(rule)}${why}。请改正后重新运行。`;
    throw Object.assign(new RangeError(message), { name: PARAMETER_ERROR });
  }
}
