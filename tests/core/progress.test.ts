import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { checkpoint } from "../../lib/core/cancellation";
import { startTask, withProgress } from "../../lib/core/progress";
import { progress, range } from "../../lib/index";
import { useFakeHost } from "../support/fake-host";

const kernel = useFakeHost();
beforeEach(() => void vi.useFakeTimers({ toFake: ["performance", "setInterval", "clearInterval"] }));
afterEach(() => void vi.useRealTimers());

function loop(count, millisecondsEach, label = "重复") {
  return Array.from(progress(range(count), label), () => vi.advanceTimersByTime(millisecondsEach));
}

test("work that takes under half a second shows no bar", () => {
  loop(49, 10);
  expect(kernel.reports).toEqual([]);
});

test("longer work reports five times a second with the time left, and removes its bar", () => {
  loop(1000, 2);
  expect(kernel.reports.pop()).toBeUndefined();
  expect(kernel.reports).toHaveLength(8);
  expect(kernel.reports[0]).toEqual({
    label: "重复",
    fraction: expect.closeTo(0.25, 2),
    secondsLeft: expect.closeTo(1.5, 1),
  });
});

test("only the outermost task has a bar", () => {
  Array.from(progress(range(3), "外层"), () => loop(100, 10, "内层"));
  expect(new Set(kernel.reports.map((report) => report?.label))).toEqual(new Set(["外层", undefined]));
});

test("a task that an interrupt left open does not hide the next cell's bar", () => {
  startTask("上一格", 10);
  kernel.cell.abort();
  kernel.cell = new AbortController();
  loop(100, 10);
  expect(new Set(kernel.reports.map((report) => report?.label))).toEqual(new Set(["重复", undefined]));
});

test("work stops at its next step after an interrupt", async () => {
  let steps = 0;
  const work = withProgress("训练", 10, async (step) => {
    for (; steps < 10; steps++) {
      if (steps === 3) kernel.cell.abort(new Error("interrupted"));
      await step();
    }
  });
  await expect(work).rejects.toThrow("interrupted");
  await expect(checkpoint()).rejects.toThrow("interrupted");
  expect(steps).toBe(3);
});
