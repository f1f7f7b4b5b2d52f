import { warn } from "./errors";
import { getHost } from "./host";

// An evaluation belongs to the cell that began it, so one that an interrupt cut short hides no later warning.
let evaluation: { cell: AbortSignal | undefined; depth: number; topicsRaised: Set<string> } | undefined;

function current(): typeof evaluation {
  return evaluation?.depth && evaluation.cell === getHost()?.signal ? evaluation : undefined;
}

/** True inside `crossValidate` and the like. */
export function isEvaluating(): boolean {
  return current() !== undefined;
}

/**
 * As `warn`, for something that may recur on every fold. An evaluation, with everything nested in it,
 * raises each `topic` once. Outside an evaluation it always warns.
 */
export function warnOnce(topic: string, where: string, problem: string): void {
  const raised = current()?.topicsRaised;
  if (raised?.has(topic)) return;
  raised?.add(topic);
  warn(where, problem);
}

/** Runs `work` as one evaluation, as far as `warnOnce` is concerned. */
export async function asOneEvaluation<T>(work: () => Promise<T>): Promise<T> {
  const scope = current() ?? { cell: getHost()?.signal, depth: 0, topicsRaised: new Set<string>() };
  evaluation = scope;
  scope.depth++;
  try {
    return await work();
  } finally {
    scope.depth--;
  }
}
