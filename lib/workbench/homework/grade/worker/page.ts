/** The page in which `evalbook grade` runs answers, by the same two functions as a student's page. */
import { planTrial } from "../../../handout/worker/exercise/plan";
import type { Sheet } from "../../../handout/worker/exercise/protocol";
import { runTrial } from "../../../handout/worker/exercise/run";
import type { Setup } from "../../../handout/worker/protocol";
import type { MarkingPage } from "./protocol";

export function prepare(workerCode: string, setup: Setup, sheet: Sheet, seconds: number): MarkingPage {
  const url = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));
  const cpuSeconds = Reflect.get(globalThis, "cpuSeconds");
  return {
    plan: ({ task, work, answerAt }) => planTrial(sheet, task, work, work[answerAt]),
    run: (trial, files = setup.files) =>
      runTrial(trial, { url, setup: { ...setup, files }, seconds, cpuSeconds }),
  };
}
