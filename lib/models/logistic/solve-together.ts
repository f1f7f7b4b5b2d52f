import { checkpoint } from "../../core/cancellation";
import { loadTf, type Tf } from "../../core/tf";
import { newton, type Solution, type Stopping } from "./newton";
import type { Multiplier, Problem, Product } from "./problem";

/**
 * Runs one solver for each problem, side by side. Whenever they wait for matrix products, their vectors go
 * to tfjs as the columns of one matrix. They share nothing else: each has its own steps and stopping test.
 */
export async function solveTogether(
  problems: Problem[],
  createMultiplier: (tf: Tf, problems: Problem[]) => Multiplier,
  stopping: Stopping,
): Promise<Solution[]> {
  const solvers = problems.map((problem) => newton(problem, stopping));
  const solutions = new Array<Solution>(problems.length);
  const waiting = { plain: [] as [number, Product][], transposed: [] as [number, Product][] };

  function resume(position: number): void {
    const next = solvers[position].next();
    if (next.done) solutions[position] = next.value;
    else waiting[next.value.transposed ? "transposed" : "plain"].push([position, next.value]);
  }

  await checkpoint();
  const multiplier = createMultiplier(await loadTf(), problems);
  try {
    for (let position = 0; position < problems.length; position++) resume(position);
    while (waiting.plain.length + waiting.transposed.length > 0) {
      await checkpoint();
      const transposed = waiting.transposed.length > waiting.plain.length;
      const requests = waiting[transposed ? "transposed" : "plain"].splice(0);
      multiplier.multiply(transposed, requests);
      for (const [position] of requests) resume(position);
    }
    return solutions;
  } finally {
    multiplier.dispose();
  }
}
