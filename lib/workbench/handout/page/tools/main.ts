/** The large part of a live handout's script, which the page unpacks on first use. */
import { renderOutput } from "../../render/outputs";
import type { Output } from "../../../lesson/notebook";
import { highlight } from "./highlight";

export { neededByLast } from "../../slides/page/needs/plan";
export { planTrial } from "../../worker/exercise/plan";
export { statementsIn } from "../../worker/exercise/statements";
export { openEditor } from "./editor";
export { packNotebook } from "./pack-notebook";
export { highlight };

/** An output as the export would write it, sanitised in the same way. */
export function outputHtml(output: Output, nextLabel: (kind: string) => string): string {
  return String(
    renderOutput(output, { readImage: () => undefined, highlight, macros: {}, nextLabel, warn() {} }),
  );
}
