import { checkpoint } from "../../core/cancellation";
import { loadTf, type Tf } from "../../core/tf";
import { newton, type Solution, type Stopping } from "./newton";
import type { Multiplier, Problem, Product, ProductKind } from "./problem";

/**
 * Runs one solver for each problem, side by side. Whenever they wait for matrix products, their vectors go
 * to tfjs as the rows of one matrix. They share nothing else: each has its own steps and stopping test.
 */
export async function solveTogether(
  problems: Problem[],
  createMultiplier: (tf: Tf, problems: Problem[]) => Multiplier,
  stopping: Stopping,
): Promise<Solution[]> {
  const solvers = problems.map((problem) => newton(problem, stopping));
  const solutions = new Array<Solution>(problems.length);
  const waiting: Record<ProductKind, [number, Product][]> = { plain: [], transposed: [], curved: [] };
  const kinds = Object.keys(waiting) as ProductKind[];

  await checkpoint();
  const multiplier = createMultiplier(await loadTf(), problems);

  function resume(position: number): void {
    const next = solvers[position].next();
    if (next.done) solutions[position] = next.value;
    else {
      multiplier.put(position, next.value);
      waiting[next.value.kind].push([position, next.value]);
    }
  }

  try {
    for (let position = 0; position < problems.length; position++) resume(position);
    while (kinds.some((kind) => waiting[kind].length > 0)) {
      await checkpoint();
      const kind = kinds.reduce((a, b) => (waiting[b].length > waiting[a].length ? b : a));
      const requests = waiting[kind].splice(0);
      multiplier.multiply(kind);
      // One solver at a time, from its result to its next request, while its vectors are in the processor's cache.
      for (const [position, request] of requests) {
        multiplier.take(position, request);
        resume(position);
      }
    }
    return solutions;
  } finally {
    multiplier.dispose();
  }
}
