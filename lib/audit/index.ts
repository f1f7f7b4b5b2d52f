export { auditLeakage, type AuditOptions } from "./audit-leakage";
export type { AuditReport, ColumnSummary, Finding, FindingKind, Unchecked } from "./report";
export { evaluateTable } from "./verdict/evaluate-table";
export type { EvaluateTableOptions } from "./verdict/options";
export type { TableVerdict, VerdictStep } from "./verdict/result";
export {
  findContamination,
  type Contamination,
  type ContaminationMatch,
} from "./contamination/find-contamination";
