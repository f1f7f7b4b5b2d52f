import { describe, InputError } from "../core/errors";
import { type Claim, getHost } from "../core/host";
import { checkBetween, checkOptions, checkPositive } from "../core/options";
import { claimBundle } from "./claim";
import { findDifference, written } from "./difference";
import { show } from "./output";

export interface Expected {
  /** The right value: a number, a text, a Boolean, or arrays and records of them. */
  equals?: unknown;
  /** How far each number may be from the right one. By default 1e-9. */
  within?: number;
  /** In place of `equals`, for a result that depends on chance: the least and the greatest number allowed. */
  between?: readonly [number, number];
  /** Shown after a ✗. It should point the way, and not give the solution. */
  hint?: string;
  /** The check's worth. By default 1. A check of an answer's form alone may be worth 0. */
  points?: number;
}

const shown = new WeakSet<object>();

/** Whether a cell's last value is a check's result, which has been shown already. */
export function isShownCheck(value: unknown): boolean {
  return shown.has(value as object);
}

function checkExpected(expected: Expected): void {
  checkOptions("checkAnswer", expected, ["equals", "within", "between", "hint", "points"]);
  const { equals, within = 0, between, points = 1 } = expected;
  if (points !== 0) checkPositive("checkAnswer", "points", points);
  checkBetween("checkAnswer", "within", within, 0, Infinity);
  if ((equals === undefined) === (between === undefined)) {
    throw new InputError("checkAnswer", "give either equals or between, such as { equals: 0.5 }.");
  }
  if (between !== undefined && !(between?.length === 2 && between[0] <= between[1])) {
    throw new InputError("checkAnswer", `between is ${describe(between)}. Use [least, greatest].`);
  }
}

/** What is wrong with the answer's result, in Chinese, or undefined if nothing is. */
async function findFault(compute: () => unknown, expected: Expected): Promise<string | undefined> {
  const { equals, within, between } = expected;
  const roughly = within ? `（允许相差 ${within}）` : "";
  const wanted = between
    ? `应当在 ${written(between[0])} 到 ${written(between[1])} 之间`
    : `应当是 ${written(equals)}${roughly}`;
  try {
    const value = await compute();
    const got = `${wanted}，得到的是 ${written(value)}。${value === undefined ? "是不是漏了 return？" : ""}`;
    if (between)
      return typeof value === "number" && between[0] <= value && value <= between[1] ? undefined : got;
    const found = findDifference(value, equals, within ?? 1e-9);
    if (!found) return undefined;
    const isCutShort = found.place && got.includes("…");
    return isCutShort
      ? `结果的 ${found.place} 应当是 ${written(found.expected)}${roughly}，得到的是 ${written(found.actual)}。`
      : got;
  } catch (error) {
    const signal = getHost()?.signal;
    if (signal?.aborted) throw signal.reason;
    return `${wanted}，运行时却出了错（${String(error).slice(0, 300)}）。${getHost()?.hintOn?.(error) ?? ""}`;
  }
}

/**
 * A claim about a student's answer, for a cell tagged `check`. After a ✗ it says what was expected and what
 * came. An error in `compute` counts as a ✗, so the checks after it still run.
 *
 * @example
 * const errorRate = (wrong: number, total: number) => wrong / total;
 * await checkAnswer("20 个里错了 3 个", () => errorRate(3, 20), { equals: 0.15, hint: "分母是样本总数。" });
 */
export async function checkAnswer(text: string, compute: () => unknown, expected: Expected): Promise<Claim> {
  if (typeof compute !== "function") {
    throw new InputError(
      "checkAnswer",
      `it was given ${describe(compute)} to check. Pass a function, as () => f(1).`,
    );
  }
  checkExpected(expected);
  const fault = await findFault(compute, expected);
  const otherwise = fault && fault + (expected.hint ? `提示：${expected.hint}` : "");
  const { points = 1 } = expected;
  const result: Claim = Object.freeze({
    text: String(text),
    holds: !fault,
    ...(otherwise && { otherwise }),
    ...(points !== 1 && { points }),
  });
  show(claimBundle(result, "未通过"));
  shown.add(result);
  return result;
}
