export { auditLeakage, type AuditOptions } from "./audit-leakage";
export type { AuditReport, ColumnSummary, Finding, FindingKind, Unchecked } from "./report";
