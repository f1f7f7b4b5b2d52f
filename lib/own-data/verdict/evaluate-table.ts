import type { DataFrame } from "../../core/danfo";
import { withProgress } from "../../core/progress";
import { type Notice, noticesOf } from "../read/notices";
import { keptAsText } from "../read/frame";
import { type AuditTable, makeAuditTable } from "../audit/audit-table";
import { joinFrames } from "../audit/join-frames";
import { runChecks } from "../audit/run-checks";
import { listCautions } from "./cautions";
import { chooseColumns, type ColumnChoice } from "./choose-columns";
import { listConditions } from "./conditions";
import { judge } from "./judge";
import { labelFaults } from "./label-faults";
import { checkedFrames, columnsOf, type EvaluateTableOptions, namesIn, WHERE } from "./options";
import { prepare, type Prepared } from "./prepare";
import { repairSplit } from "./repairs";
import type { TableVerdict } from "./result";
import { scoreStages, type Trial } from "./steps";
import { doubtsAboutWinning, reasonsToWithhold, timeFault } from "./withhold";

/** The reader's notices about the table and the columns in use, but for stray words that are dealt with here. */
function noticesThatApply(frames: DataFrame[], { uses }: ColumnChoice, { retyped }: Prepared): Notice[] {
  const used = uses.filter(({ use }) => use !== "dropped").map(({ name }) => name);
  const notices = frames
    .flatMap(noticesOf)
    .filter(
      ({ kind, column }) =>
        column === undefined || (used.includes(column) && !(kind === "stray-value" && retyped.has(column))),
    );
  return [...new Map(notices.map((notice) => [notice.text, notice])).values()];
}

function listPredictions(
  { task, label, index }: AuditTable,
  { rows, guesses }: Trial,
): TableVerdict["predictions"] {
  const classes = new Map(label.cells.map((cell, row) => [label.codes[row], cell!]));
  return rows.map((row, i) => ({
    index: index[row],
    truth: label.cells[row]!,
    predicted: task === "classification" ? classes.get(guesses[i])! : guesses[i],
  }));
}

/**
 * Does a plain model of this table beat a baseline that uses no feature? It audits the split, drops the
 * columns that give the label away, repairs the split step by step, and tests the last step's model against
 * the baseline, taking whole groups and stretches of time as units. The verdict is "better", "worse" or
 * "undecided"; where it could not be trusted it is "withheld", and `reasons` say what would settle it. As a
 * cell's last value, the result is shown in Chinese.
 *
 * @example
 * const data = await readTable("../data/cars.json");
 * const { verdict, metric, estimate, baseline } = await evaluateTable({ data, label: "mpg" });
 * verdict; // "better"
 */
export async function evaluateTable(options: EvaluateTableOptions): Promise<TableVerdict> {
  const frames = checkedFrames(options);
  const { label, text, group, time, testSize = 0.3, randomState: seed = 0 } = options;
  const [isOneTable, task, names] = [frames.length === 1, options.task ?? undefined, columnsOf(frames)];
  const [ignored, trusted] = [namesIn("ignore", options, names), namesIn("trusted", options, names)];
  const ignore = ignored.filter((name) => frames[0].columns.includes(name));

  return withProgress("评估表格", 2, async (step) => {
    const joined = joinFrames(WHERE, frames[0], frames[1], { label, text, group, time, ignore });
    const asText = frames.flatMap((frame) => keptAsText.get(frame) ?? []);
    const prepared = prepare(WHERE, joined, {
      task,
      seed,
      asText,
      testSize: isOneTable ? testSize : undefined,
    });
    const table = await makeAuditTable(prepared.joined, prepared.task);
    const audit = await runChecks(table, step);
    const choice = chooseColumns(table, prepared, audit, names, { trusted, ignored });
    const obstacles =
      prepared.obstacles.length > 0 ? prepared.obstacles : labelFaults(table, isOneTable, !!task);

    const timed = timeFault(table) ? { ...table, time: undefined } : table;
    const repairs = repairSplit(timed, audit.copyOf, isOneTable, seed);
    const [first, ...repaired] = repairs.stages;
    const stages = [
      { ...first, columns: choice.usable },
      ...(choice.dropped.length > 0 ? [{ ...first, name: "去掉可疑的列", columns: choice.kept }] : []),
      ...repaired.map((stage) => ({ ...stage, columns: choice.kept })),
    ];
    const { steps, last: trial } =
      obstacles.length > 0
        ? { steps: [], last: undefined }
        : await scoreStages(timed, stages, audit.copyOf, seed, step);
    const judgement = trial && (await judge(timed, trial, seed));

    const notices = noticesThatApply(frames, choice, prepared);
    const evidence = {
      table,
      audit,
      choice,
      repairs,
      notices,
      isOneTable,
      positions: prepared.positions,
      trial,
    };
    const withheld = [...obstacles, ...reasonsToWithhold(evidence)];
    if (withheld.length === 0 && judgement?.verdict === "better")
      withheld.push(...doubtsAboutWinning(evidence, trial!));
    const given = withheld.length === 0 ? judgement : undefined;
    const verdict = given?.verdict ?? "withheld";
    const cautions = listCautions(evidence, verdict);
    const { estimate, low, high, baseline } = steps.at(-1) ?? {};
    return {
      kind: "verdict",
      verdict,
      reasons: given ? [...given.reasons, ...cautions] : withheld,
      comparison: judgement?.comparison,
      task: table.task,
      metric: trial?.problem.metric ?? (table.task === "regression" ? "meanAbsoluteError" : "accuracy"),
      ...{ estimate, low, high, baseline, steps },
      conditions: [...withheld, ...cautions, ...listConditions(evidence, prepared.leftOut)],
      columns: choice.uses,
      predictions: trial ? listPredictions(table, trial) : [],
      audit,
    };
  });
}
