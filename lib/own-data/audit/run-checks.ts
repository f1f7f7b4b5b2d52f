import { type AuditTable, bySide } from "./audit-table";
import { checkConflictingLabels } from "./checks/conflicting-label";
import { checkDuplicates } from "./checks/duplicate";
import { checkGroupOverlap } from "./checks/group-overlap";
import { checkNearDuplicates } from "./checks/near-duplicate";
import { checkShift } from "./checks/shift";
import { checkTestSize } from "./checks/small-test-set";
import { checkTargetLeak } from "./checks/target-leak";
import { checkTimeOverlap } from "./checks/time-overlap";
import { type Copies, findCopies } from "./copies";
import { type AuditReport, type FindingKind, KINDS, type Outcome } from "./report";

const CHECKS: Record<FindingKind, (table: AuditTable, copies: Copies) => Outcome | Promise<Outcome>> = {
  duplicate: checkDuplicates,
  "near-duplicate": checkNearDuplicates,
  "conflicting-label": checkConflictingLabels,
  "group-overlap": checkGroupOverlap,
  "time-overlap": checkTimeOverlap,
  "target-leak": checkTargetLeak,
  shift: checkShift,
  "small-test-set": checkTestSize,
};

/** What no pair of tables can show. */
const BEYOND_THE_TABLE = [
  "缩放、填补、特征选择或过采样是不是在划分之前做的。",
  "测试集是不是已经被反复用来调参或挑选模型。",
  "这些数据能不能代表模型将来要面对的数据，预训练模型是不是见过它们。",
];

/** The share of the work that goes into searching texts for near copies, where there are texts. */
const SEARCH_SHARE = 0.6;

function record(report: AuditReport, table: AuditTable, kind: FindingKind, outcome: Outcome): void {
  const { finding, skipped, limits = [], notes = [] } = outcome;
  report.notes.push(...notes);
  if (skipped === undefined) report.checked.push(kind);
  for (const reason of skipped === undefined ? limits : [skipped]) report.unchecked.push({ kind, reason });
  if (!finding) return;
  const [train, test] = bySide(table, finding.rows ?? []).map((rows) => rows.map((row) => table.index[row]));
  const lesson = `${KINDS[kind].lesson}.ipynb`;
  report.findings.push({ kind, columns: [], ...finding, rows: { train, test }, lesson });
}

/** Runs every check. `step` is told the share of the work that was done. */
export async function runChecks(
  table: AuditTable,
  step: (share: number) => Promise<void>,
): Promise<AuditReport> {
  const kinds = Object.keys(CHECKS) as FindingKind[];
  const searching = table.text ? SEARCH_SHARE : 0;
  const copies = await findCopies(table, (share) => step(share * searching));
  const columns = [table.label, table.text, table.group, table.time, ...table.features];
  const report: AuditReport = {
    kind: "audit",
    findings: [],
    checked: [],
    unchecked: [],
    notes: [...table.notes],
    task: table.task,
    size: { train: table.nTrain, test: table.nTest },
    columns: columns
      .filter((c) => c !== undefined)
      .map(({ name, role, missing, distinct }) => ({ name, role, missing, distinct })),
    copyOf: copies.near,
  };
  for (const kind of kinds) {
    record(report, table, kind, await CHECKS[kind](table, copies));
    await step((1 - searching) / kinds.length);
  }
  for (const reason of BEYOND_THE_TABLE) report.unchecked.push({ kind: "other", reason });
  return report;
}
