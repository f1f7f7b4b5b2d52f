import type { DataFrame } from "../core/danfo";
import { checkChoice, checkOptions } from "../core/options";
import { withProgress } from "../core/progress";
import { checkFrame } from "../datasets/columns";
import type { ColumnRoles } from "../datasets/roles";
import { type AuditTable, bySide, makeAuditTable } from "./audit-table";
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

const WHERE = "auditLeakage";

export interface AuditOptions extends ColumnRoles {
  /** The rows that the model is fitted on. */
  train: DataFrame;
  /** The rows that it is scored on. They may lack the label column. */
  test: DataFrame;
  /** By default a label of text, or of at most 20 whole numbers that repeat, means classification. */
  task?: "classification" | "regression" | null;
}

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

/** Searching texts for near copies takes about as long as this many checks. */
const SEARCH_STEPS = 12;

function record(report: AuditReport, table: AuditTable, kind: FindingKind, outcome: Outcome): void {
  const { finding, skipped, limits = [] } = outcome;
  if (skipped === undefined) report.checked.push(kind);
  for (const reason of skipped === undefined ? limits : [skipped]) report.unchecked.push({ kind, reason });
  if (!finding) return;
  const [train, test] = bySide(table, finding.rows ?? []).map((rows) => rows.map((row) => table.index[row]));
  const lesson = `${KINDS[kind].lesson}.ipynb`;
  report.findings.push({ kind, columns: [], ...finding, rows: { train, test }, lesson });
}

/**
 * Looks for the ways in which a split can flatter a model: copies and near copies across it, conflicting
 * labels, groups or times on both sides, a column that gives the label away, sides that differ, and a test
 * set too small to tell. Each finding has its evidence and its fix, in Chinese. `unchecked` lists what could
 * not be checked; no findings is no proof that there is no leak. The cost is about linear in the rows, and
 * the same tables always give the same report. As a cell's last value, it is shown as tables and charts.
 *
 * @example
 * const { X, y } = makeReviews({ n: 400, randomState: 0, language: "zh" });
 * const rows = X.map((评论, i) => ({ 评论, 标签: y[i] }));
 * const [train, test] = [new DataFrame(rows.slice(0, 300)), new DataFrame(rows.slice(280))];
 * const report = await auditLeakage({ train, test, label: "标签", text: "评论" });
 * report.findings.map(({ kind, count }) => [kind, count]); // [["duplicate", 20]]
 */
export async function auditLeakage(options: AuditOptions): Promise<AuditReport> {
  checkOptions(WHERE, options, [
    "train",
    "test",
    "label",
    "text",
    "group",
    "time",
    "features",
    "ignore",
    "task",
  ]);
  const { train, test } = options;
  checkFrame(WHERE, "train", train);
  checkFrame(WHERE, "test", test);
  const task = options.task ?? undefined;
  if (task !== undefined) checkChoice(WHERE, "task", task, ["classification", "regression"]);

  const kinds = Object.keys(CHECKS) as FindingKind[];
  const searchSteps = options.text ? SEARCH_STEPS : 0;
  return withProgress("检查数据泄漏", kinds.length + searchSteps, async (step) => {
    const table = await makeAuditTable(train, test, { ...options, task });
    const copies = await findCopies(table, (share) => step(share * searchSteps));
    const columns = [table.label, table.text, table.group, table.time, ...table.features];
    const report: AuditReport = {
      kind: "audit",
      findings: [],
      checked: [],
      unchecked: [],
      notes: table.notes,
      task: table.task,
      size: { train: table.nTrain, test: table.nTest },
      columns: columns
        .filter((c) => c !== undefined)
        .map(({ name, role, missing, distinct }) => ({ name, role, missing, distinct })),
      copyOf: copies.near,
    };
    for (const kind of kinds) {
      record(report, table, kind, await CHECKS[kind](table, copies));
      await step();
    }
    for (const reason of BEYOND_THE_TABLE) report.unchecked.push({ kind: "other", reason });
    return report;
  });
}
