/** What the audit can find, each with its Chinese name and the lesson that explains it, whose number a course may change. */
export const KINDS = {
  duplicate: { name: "重复样本", lesson: "05-duplicates", title: "重复样本" },
  "near-duplicate": { name: "近似重复", lesson: "05-duplicates", title: "重复样本" },
  "conflicting-label": { name: "标签冲突", lesson: "05-duplicates", title: "重复样本" },
  "group-overlap": { name: "分组重叠", lesson: "10-groups-and-time", title: "分组与时间" },
  "time-overlap": { name: "时间重叠", lesson: "10-groups-and-time", title: "分组与时间" },
  "target-leak": { name: "标签泄漏", lesson: "09-pipeline-leakage", title: "流程中的泄漏" },
  shift: { name: "分布偏移", lesson: "07-distribution-shift", title: "分布偏移" },
  "small-test-set": { name: "测试集太小", lesson: "11-choosing-a-method", title: "怎样选评估方法" },
} as const;

export type FindingKind = keyof typeof KINDS;

/** Numbers that show a finding, for the display to draw as bars. */
export interface EvidenceChart {
  title: string;
  categories: string[];
  categoryLabel?: string;
  series: { name: string; values: number[]; side?: "train" | "test" }[];
  valueLabel: string;
  /** True where the values are shares. */
  shares: boolean;
  horizontal: boolean;
}

export interface Finding {
  kind: FindingKind;
  /** What was found, with its counts, in Chinese. */
  summary: string;
  /** What to do about it, in Chinese. */
  fix: string;
  /** The file name of the lesson that explains it. */
  lesson: string;
  /** How many test rows it affects; for `conflicting-label`, how many rows of either side. */
  count: number;
  /** The rows at fault, by the index of their DataFrame. Empty where the fault lies in no particular row. */
  rows: { train: (number | string)[]; test: (number | string)[] };
  /** The columns at fault. */
  columns: string[];
  /** For `shift`: the words that tell the two sides apart. */
  words?: string[];
  /** A few rows of evidence, with Chinese heads. */
  examples: Record<string, number | string | null>[];
  chart?: EvidenceChart;
}

/** Something that the audit could not check: one of its kinds, in whole or in part, or what no table shows. */
export interface Unchecked {
  kind: FindingKind | "other";
  reason: string;
}

/** How the audit took one column. An "id" has a different value in nearly every row, and predicts nothing. */
export interface ColumnSummary {
  name: string;
  role: "label" | "text" | "group" | "time" | "number" | "category" | "date" | "id";
  missing: number;
  distinct: number;
}

export interface AuditReport {
  kind: "audit";
  findings: Finding[];
  /** The checks that ran, whether or not they found anything. */
  checked: FindingKind[];
  unchecked: Unchecked[];
  /** Doubts about the table itself, such as labels that differ only in case. */
  notes: string[];
  task: "classification" | "regression";
  size: { train: number; test: number };
  columns: ColumnSummary[];
  /**
   * For each training row, then each test row, the position of the first row of which it is a copy or a
   * near copy; its own if there is none. As `groups`, it keeps copies on one side of a split.
   */
  copyOf: number[];
}

/** What one check gives. `skipped` says why it could not run; `limits`, what it left out when it did. */
export interface Outcome {
  finding?: Omit<Finding, "kind" | "lesson" | "rows" | "columns"> & { rows?: number[]; columns?: string[] };
  skipped?: string;
  limits?: string[];
  notes?: string[];
}

export const MAX_EXAMPLES = 5;

/** A share as a finding words it. Only all is 100%, and only none is 0%. */
export function share(part: number, whole = 1): string {
  const value = (100 * part) / whole;
  if (value > 0 && value < 0.05) return "不到 0.1%";
  return `${(value < 100 ? Math.min(value, 99.9) : value).toFixed(1)}%`;
}

/** Points at a row, where a report must not quote it. */
export const rowNamed = (index: number | string): string => `行号 ${index}，从 0 数起，不含表头`;

/** Names in Chinese quotation marks; of many, only the first few. */
export function quoted(names: readonly string[], most = 6): string {
  const list = names.slice(0, most).map((name) => `“${name}”`);
  return list.join("") + (names.length > most ? "等" : "");
}
