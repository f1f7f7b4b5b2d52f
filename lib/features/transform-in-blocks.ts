import { checkpoint } from "../core/cancellation";
import { rowWise } from "../core/shortcuts";
import type { FittedTransformer } from "../core/types";

const BLOCK_ROWS = 2000;

/** `step.transform(X)`, with pauses for an interrupt where the step is known to treat each row alone. */
export async function transformInBlocks<In, Out>(step: FittedTransformer<In, Out>, X: In[]): Promise<Out[]> {
  if (!rowWise.has(step.transform) || !Array.isArray(X) || X.length <= BLOCK_ROWS) return step.transform(X);
  const rows: Out[] = [];
  for (let start = 0; start < X.length; start += BLOCK_ROWS) {
    await checkpoint();
    try {
      rows.push(...step.transform(X.slice(start, start + BLOCK_ROWS)));
    } catch {
      return step.transform(X); // fails again, and names the row by its place in the whole of X
    }
  }
  return rows;
}
