import { withProgress } from "../../core/progress";
import { askAboutCounts, askAboutSuspects } from "./ask-columns";
import { askAboutBlanks, askAboutPredictions, askAboutTask } from "./ask-label";
import { askAboutTime } from "./ask-time";
import { listCautions, listConditions } from "./conditions";
import { type Doubt, type Evidence, wins, type WouldWin } from "./evidence";
import { examine } from "./examine";
import { checkedFrames, type EvaluateTableOptions } from "./options";
import { askAboutPurpose, describePurpose, listAnswers } from "./purpose";
import type { Suspect, TableVerdict } from "./result";
import { reasonsToWithhold } from "./withhold";

/** What stands between the evidence and a verdict. A doubt waits for those whose answers may dispel it. */
async function findDoubts(evidence: Evidence, wouldWin: WouldWin): Promise<[Doubt[], Suspect[]]> {
  const predictions = askAboutPredictions(evidence);
  if (predictions) return [[predictions], []];
  const { doubt, suspects } = await askAboutSuspects(evidence);
  const first = [askAboutBlanks(evidence), doubt].filter((one) => one !== undefined);
  if (first.length > 0) return [first, suspects];
  const next =
    (await askAboutTask(evidence, wouldWin)) ??
    (await askAboutTime(evidence, wouldWin)) ??
    (await askAboutCounts(evidence));
  return [next ? [next] : [], suspects];
}

function listPredictions({ table: { task, label, index }, trial }: Evidence): TableVerdict["predictions"] {
  const classes = new Map(label.cells.map((cell, row) => [label.codes[row], cell!]));
  return (trial?.rows ?? []).map((row, i) => ({
    index: index[row],
    truth: label.cells[row]!,
    predicted: task === "classification" ? classes.get(trial!.guesses[i])! : trial!.guesses[i],
  }));
}

/**
 * Does a plain model of this table beat a baseline that needs no model? It audits the split, repairs it step
 * by step, and tests the last step's model against the baseline, taking whole groups and stretches of time as
 * units. The verdict is "better", "worse" or "undecided". It is "withheld" while the table has a fault, or the
 * verdict hangs on something that only you know, such as whether a column comes too late: each of `questions`
 * names the option that answers it. As a cell's last value, the result is shown in Chinese.
 *
 * @example
 * const data = await readTable("../data/cars.json");
 * const { verdict, metric, estimate, baseline } = await evaluateTable({ data, label: "mpg" });
 * verdict; // "better"
 */
export async function evaluateTable(options: EvaluateTableOptions): Promise<TableVerdict> {
  const frames = checkedFrames(options);
  return withProgress("评估表格", 2, async (step) => {
    const evidence = await examine(frames, options, step);
    const { table, audit, choice, obstacles, steps = [], trial, judgement } = evidence;
    const wouldWin: WouldWin = async (answers) =>
      wins(await examine(frames, { ...options, ...answers }, () => step(0)));
    const [doubts, suspects] = await findDoubts(evidence, wouldWin);

    const withheld = [...doubts.map(({ finding }) => finding), ...obstacles, ...reasonsToWithhold(evidence)];
    const given = withheld.length === 0 ? judgement : undefined;
    const cautions = given ? listCautions(evidence, suspects) : [];
    const { estimate, low, high, baseline } = steps.at(-1) ?? {};
    return {
      kind: "verdict",
      verdict: given?.verdict ?? "withheld",
      reasons: given ? [...given.reasons, ...cautions] : withheld,
      questions: [...doubts.flatMap(({ questions }) => questions), ...askAboutPurpose(evidence)],
      answers: listAnswers(evidence),
      purpose: describePurpose(evidence),
      comparison: judgement?.comparison,
      task: table.task,
      metric: trial?.problem.metric ?? (table.task === "regression" ? "meanAbsoluteError" : "accuracy"),
      ...{ estimate, low, high, baseline, steps, suspects },
      conditions: [...withheld, ...cautions, describePurpose(evidence), ...listConditions(evidence)],
      columns: choice.uses,
      predictions: listPredictions(evidence),
      audit,
    };
  });
}
