export { type Notice, type NoticeKind, noticesOf } from "./read/notices";
export { readTable, sheetsOf } from "./read/read-table";
export type { ReadTableOptions } from "./read/options";
export { type TableDataset, toDataset, type ToDatasetOptions } from "./read/to-dataset";
export { auditLeakage, type AuditOptions } from "./audit/audit-leakage";
export type { AuditReport, ColumnSummary, Finding, FindingKind, Unchecked } from "./audit/report";
export { evaluateTable } from "./verdict/evaluate-table";
export type { EvaluateTableOptions } from "./verdict/options";
export type { TableVerdict, VerdictStep } from "./verdict/result";
export {
  findContamination,
  type Contamination,
  type ContaminationMatch,
} from "./audit/contamination/find-contamination";
export { readResults } from "./results/read-results";
export type { ReadResultsOptions } from "./results/logs";
export { evaluatePredictions } from "./results/evaluate-predictions";
export type { EvaluatePredictionsOptions } from "./results/options";
export type { PredictionsEvaluation } from "./results/result";
