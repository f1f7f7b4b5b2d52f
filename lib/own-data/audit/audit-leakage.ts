import type { DataFrame } from "../../core/danfo";
import { checkChoice, checkOptions } from "../../core/options";
import { withProgress } from "../../core/progress";
import { checkFrame } from "../read/frame-columns";
import type { ColumnRoles } from "../read/roles";
import { checkQuantity } from "./column";
import { makeAuditTable } from "./audit-table";
import { joinFrames } from "./join-frames";
import type { AuditReport } from "./report";
import { runChecks } from "./run-checks";

const WHERE = "auditLeakage";

export interface AuditOptions extends ColumnRoles {
  /** The rows that the model is fitted on. */
  train: DataFrame;
  /** The rows that it is scored on. They may lack the label column. */
  test: DataFrame;
  /** By default a label of text, or of at most 20 whole numbers that repeat, means classification. */
  task?: "classification" | "regression" | null;
}

/**
 * Looks for the ways in which a split can flatter a model: copies and near copies across it, conflicting
 * labels, groups or times on both sides, columns that give the label away, sides that differ, and a test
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

  return withProgress("检查数据泄漏", 1, async (step) => {
    const table = await makeAuditTable(joinFrames(WHERE, train, test, options), task);
    if (task === "regression") checkQuantity(WHERE, table.label);
    return runChecks(table, step);
  });
}
