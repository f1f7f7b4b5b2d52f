/** The worker's side of an exercise: it runs one trial, and reports how each step went. */
import type { FromWorker } from "../protocol";
import type { Runtime } from "../runtime";
import { Checker } from "./checker";
import { watchIdleness } from "./clock";
import { lockBuiltIns } from "./lock";
import type { Link, Step, Trial } from "./protocol";

export async function runSteps(
  { steps, links }: Trial,
  runtime: Runtime,
  post: (message: FromWorker) => void,
): Promise<void> {
  const checker = new Checker(runtime, (claim) => post({ kind: "claim", claim }));
  const scopes = { lesson: runtime.scope, student: runtime.newScope(), checker: checker.scope };
  // A function sees only the variables that were declared before it.
  for (const [owner, scope] of Object.entries(scopes)) {
    scope.declare(steps.flatMap(({ by, declares }) => (by === owner ? declares : [])));
    scope.declare(links.flatMap(([name, , to]) => (to === owner ? [name] : [])));
  }

  const passed = new Map<Link, unknown>(links.map((link) => [link, scopes[link[1]].get(link[0])]));
  function pass(link: Link, after: Step): void {
    const [name, from, to] = link;
    const value = scopes[from].get(name);
    if (Object.is(value, passed.get(link))) return;
    passed.set(link, value);
    const isTrusted = from === "lesson" && after.isInstructors && after.declares.includes(name);
    scopes[to].set(name, to === "checker" && isTrusted ? checker.counterpartOf(value) : value);
  }

  watchIdleness((seconds) => post({ kind: "idle", seconds }));
  const first = steps.find(({ by }) => by === "student");
  for (const step of steps) {
    post({ kind: "step" });
    if (step === first) lockBuiltIns();
    const outcome = await runtime.run({ source: step.source, part: step.part, files: [] }, scopes[step.by]);
    await checker.settle();
    post({ kind: "done", outcome });
    // After an error, the checks would be testing half an answer.
    if (outcome.failed && step.cell !== undefined && step.by === "student") return;
    for (const from of ["lesson", "student", "lesson"]) {
      for (const link of links) if (link[1] === from) pass(link, step);
    }
  }
}
