/** The page in which `evalbook grade` runs answers. It keeps the time, since a busy worker cannot. */
import type { Setup } from "../../../handout/worker/protocol";
import type { FromTrial, Trial, TrialResult } from "./protocol";

const START_SECONDS = 120;

function runTrial(url: string, setup: Setup, trial: Trial): Promise<TrialResult> {
  return new Promise((resolve) => {
    const worker = new Worker(url);
    const { port1, port2 } = new MessageChannel();
    const steps: TrialResult["steps"] = [];
    let timer = setTimeout(end, START_SECONDS * 1000, "crash");
    function end(cut: TrialResult["cut"]): void {
      clearTimeout(timer);
      port1.close();
      worker.terminate();
      resolve({ steps, cut });
    }
    port1.onmessage = ({ data }: MessageEvent<FromTrial>) => {
      if (data.kind === "end") end(data.cut);
      else if (data.kind === "claim") steps[steps.length - 1].claims.push(data.claim);
      else if (data.kind === "error") steps[steps.length - 1].error ??= data.error;
      else {
        clearTimeout(timer);
        timer = setTimeout(end, Math.min(trial.steps[steps.length].seconds * 1000, 2 ** 31 - 1), "time");
        steps.push({ claims: [] });
      }
    };
    worker.onerror = () => end("crash");
    worker.postMessage({ setup, trial }, [port2]);
  });
}

/** Gives the function that runs a trial. */
export function prepare(workerCode: string, setup: Setup): (trial: Trial) => Promise<TrialResult> {
  const url = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));
  return (trial) => runTrial(url, setup, trial);
}
