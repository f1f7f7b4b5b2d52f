import { describe, InputError } from "../core/errors";
import { startTask } from "../core/progress";

/**
 * Gives each of `items` in turn, with a progress bar once the loop has run for half a second.
 *
 * @example
 * let total = 0;
 * for (const i of progress(range(200), "重复实验")) total += i;
 */
export function* progress<T>(items: Iterable<T>, label = "正在计算"): Iterable<T> {
  if (typeof items?.[Symbol.iterator] !== "function") {
    throw new InputError(
      "progress",
      `it cannot loop over ${describe(items)}. Give it an array, or range(n).`,
    );
  }
  const { length, size } = items as { length?: number; size?: number };
  const task = startTask(String(label), length ?? size);
  try {
    for (const item of items) {
      yield item;
      task.advance();
    }
  } finally {
    task.end();
  }
}
