import type { DataFrame } from "../../core/danfo";
import { makeAuditTable } from "../audit/audit-table";
import { joinFrames } from "../audit/join-frames";
import { findPrevious } from "../audit/previous";
import { runChecks } from "../audit/run-checks";
import { keptAsText } from "../read/frame";
import { type Notice, noticesOf } from "../read/notices";
import { chooseColumns, type ColumnChoice } from "./choose-columns";
import type { Evidence } from "./evidence";
import { judge } from "./judge";
import { labelFaults } from "./label-faults";
import { columnAnswers, type EvaluateTableOptions, WHERE } from "./options";
import { prepare, type Prepared } from "./prepare";
import { repairSplit } from "./repairs";
import { scoreStages } from "./steps";
import { timeFault } from "./withhold";

/** The reader's notices about the table and the columns in use, but for stray words that are dealt with here. */
function noticesThatApply(frames: DataFrame[], { uses }: ColumnChoice, { retyped }: Prepared): Notice[] {
  const used = uses.filter(({ use }) => use !== "dropped").map(({ name }) => name);
  const applies = ({ kind, column }: Notice): boolean =>
    column === undefined || (used.includes(column) && !(kind === "stray-value" && retyped.has(column)));
  return [
    ...new Map(
      frames
        .flatMap(noticesOf)
        .filter(applies)
        .map((one) => [one.summary, one]),
    ).values(),
  ];
}

/** Audits the split, repairs it, and tests the model against the baseline. `step` is told of 2 shares of work. */
export async function examine(
  frames: DataFrame[],
  options: EvaluateTableOptions,
  step: (share: number) => Promise<void>,
): Promise<Evidence> {
  const { label, text, group, time, task, forecastFor, randomState: seed = 0 } = options;
  const [isOneTable, said] = [frames.length === 1, columnAnswers(options, frames)];
  const ignore = said.ignored.filter((name) => frames[0].columns.includes(name));
  const roles = { label, text, group, time: time === false ? null : time, ignore };
  const asText = frames.flatMap((frame) => keptAsText.get(frame) ?? []);
  const prepared = prepare(joinFrames(WHERE, frames[0], frames[1], roles), options, asText);
  const table = await makeAuditTable(prepared.joined, prepared.task);
  const audit = await runChecks(table, step);
  const choice = chooseColumns(table, prepared, said);
  const notices = noticesThatApply(frames, choice, prepared);
  const obstacles = labelFaults(table, isOneTable, !!task);

  // Known groups may be on both sides, and their own earlier labels are fair to use. New groups have none.
  const timed = timeFault(table) ? { ...table, time: undefined } : table;
  const divided = forecastFor === "known" ? { ...timed, group: undefined } : timed;
  const previous = findPrevious(timed, !!divided.group);
  const repairs = repairSplit(divided, audit.copyOf, isOneTable, seed);
  const evidence = { options, said, isOneTable, prepared, table, audit, choice, repairs, notices, obstacles };
  if (obstacles.length > 0) return evidence;

  const [{ usable, kept }, [first, ...repaired]] = [choice, repairs.stages];
  const stages = [
    { ...first, columns: usable },
    ...(kept.length < usable.length ? [{ ...first, name: "去掉来得太晚的列", columns: kept }] : []),
    ...repaired.map((stage) => ({ ...stage, columns: kept })),
  ];
  const scored = await scoreStages(divided, stages, { copyOf: audit.copyOf, previous, seed }, step);
  return { ...evidence, ...scored, judgement: await judge(divided, scored.trial, seed) };
}
