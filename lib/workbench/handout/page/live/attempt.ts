/** Runs an exercise as the marker will, and shows under its cells what came of it. */
import type { Output } from "../../../lesson/notebook";
import type { Trial } from "../../worker/exercise/protocol";
import { runTrial } from "../../worker/exercise/run";
import { type Verdict, verdictOf } from "../../worker/exercise/verdict";
import type { Job } from "../../worker/protocol";
import { contentOf } from "../../worker/runner";
import type { Manifest } from "../../manifest";
import { setVeil } from "../dom";
import type { Cell } from "./cell";
import type { Attempt } from "./homework";
import { setupOf, workerUrl } from "./parts";
import type { Toolbar } from "./toolbar";

/** Half of the marker's default, so that what passes here passes on a slower machine too. */
export const PAGE_SECONDS = 10;

export const remark = (text: string): Output => ({
  output_type: "stream",
  name: "stderr",
  text: `${text}\n`,
});

export const UNFINISHED = "\n运行中断，以上输出不完整。";

const ENDLESS = `运行了 ${PAGE_SECONDS} 秒还没有结束，已经停下。看看是不是有死循环，或者 await 了一个永远等不到的结果。`;
const CRASHED = "运行时崩溃了，可能是内存不够。";
const OWN_CHECK = "运行的是讲义原来的检查，你对这一格的改动不算在内。";

export interface AttemptOptions {
  manifest: Manifest;
  toolbar: Toolbar;
  /** The reader's own files. */
  files: Map<string, File>;
  seconds: number;
  signal: AbortSignal;
}

/** The fault may lie in another cell. */
function remarksOn(
  { endless, broken, checks, error, cut, lessonError }: Verdict,
  { steps }: Trial,
): string[] {
  const skipped = endless.map((code) => `另一格里的这一句一直没有结束，已经跳过：${code}`);
  const isRight = checks.every((check) => !check.error && check.claims.every(({ holds }) => holds));
  if (isRight && !error && !cut) return skipped;
  const helpers = steps.filter(({ by, part }) => by === "student" && part && !/^\s*import /.test(part));
  const names = Array.from(new Set(helpers.flatMap(({ declares }) => declares))).join("、");
  return [
    ...skipped,
    broken && `这一题用到另一格里的 ${broken[0]}，它出了错：${broken[1].evalue}`,
    lessonError && `这一题用到的课文代码出了错：${lessonError.evalue}`,
    cut && names && `这一题还用到别的格里的 ${names}，问题也可能出在那里。`,
  ].flatMap((text) => text || []);
}

export async function runAttempt(attempt: Attempt, options: AttemptOptions): Promise<Verdict> {
  const { trial, answer, checks, cautions, basis, exercise } = attempt;
  const { manifest, toolbar, seconds, signal } = options;
  const { source } = answer;
  // The marker has the files that the export left out, and none that a reader chose in their place.
  const supplied = Array.from(options.files).filter(([path]) => manifest.wanted.includes(path));
  const files = await Promise.all(
    supplied.map(async ([path, file]): Promise<Job["files"][number]> => [path, await contentOf(file)]),
  );
  const begun = new Set<Cell>();
  function begin(cell: Cell): Cell {
    begun.add(cell);
    setVeil(cell.element, { isLifted: true });
    cell.outputsFrom = basis;
    cell.area.restart();
    if (cell === (checks[0] ?? answer)) for (const text of cautions) cell.area.append(remark(text));
    if (cell !== answer && cell.isEdited) cell.area.append(remark(OWN_CHECK));
    return cell;
  }

  let current = answer;
  answer.element.classList.add("running");
  signal.onabort = () => begun.has(current) && current.area.append(remark(UNFINISHED));
  try {
    const result = await runTrial(trial, {
      url: workerUrl(),
      setup: setupOf(manifest),
      files,
      seconds,
      signal,
      onStep({ cell: id }) {
        const cell = id === undefined ? undefined : begin(checks.find((check) => check.id === id) ?? answer);
        current = cell ?? answer;
        return (
          cell && { output: (one) => cell.area.append(one), progress: (state) => toolbar.showProgress(state) }
        );
      },
    });
    const verdict = verdictOf(trial.steps, result, exercise.checks);
    if (!begun.has(answer)) begin(answer);
    for (const text of remarksOn(verdict, trial)) answer.area.append(remark(text));
    if (verdict.cut)
      current.area.append(remark(`${exercise.name} ${verdict.cut === "time" ? ENDLESS : CRASHED}`));
    answer.markLine(answer.source === source ? verdict.line : undefined);
    return verdict;
  } finally {
    signal.onabort = null;
    answer.element.classList.remove("running");
    for (const check of checks) if (!begun.has(check) || signal.aborted) check.area.showStored();
    for (const cell of [answer, ...checks]) cell.area.settle();
  }
}
