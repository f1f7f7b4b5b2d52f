import {
  type AuditReport,
  type EvidenceChart,
  type Finding,
  type FindingKind,
  KINDS,
} from "../own-data/audit/report";
import { describe, InputError } from "../core/errors";
import type { MimeBundle } from "../core/host";
import { barChart } from "./charts/bar";
import { COLORS } from "./charts/colors";
import { escapeMarkdown } from "./escape";
import { show } from "./output";
import { figureBundle } from "./plot";
import { tableBundle } from "./table";

const ALL_KINDS = Object.keys(KINDS) as FindingKind[];

export function isAuditReport(value: unknown): value is AuditReport {
  const { kind, findings } = (value ?? {}) as Partial<AuditReport>;
  return kind === "audit" && Array.isArray(findings);
}

/** Paragraphs of Markdown. `write` is given the way to keep the user's column names and words as text. */
export function prose(write: (text: (value: string) => string) => string[]): MimeBundle {
  return {
    "text/markdown": write(escapeMarkdown).join("\n\n"),
    "text/plain": write((value) => value).join("\n"),
  };
}

function overview({ findings, checked, size }: AuditReport): MimeBundle {
  const rows = ALL_KINDS.map((kind) => {
    const finding = findings.find((one) => one.kind === kind);
    const byRows = finding && finding.rows.test.length + finding.rows.train.length > 0;
    const unit = kind === "conflicting-label" ? "行" : "个测试样本";
    return {
      检查项: KINDS[kind].name,
      结果: finding ? "发现问题" : checked.includes(kind) ? "没有发现" : "未能检查",
      涉及: !finding
        ? ""
        : byRows
          ? `${finding.count} ${unit}`
          : finding.columns.slice(0, 4).join("、") + (finding.columns.length > 4 ? "等" : "") || "整个测试集",
    };
  });
  const outcome = findings.length > 0 ? `发现 ${findings.length} 类问题` : "做过的检查没有发现问题";
  return tableBundle(rows, {
    caption: `泄漏检查：${outcome}（训练集 ${size.train} 行，测试集 ${size.test} 行）`,
    highlight: (row, column) => row.结果 === "发现问题" && column === "结果",
  });
}

function chartBundle({
  title,
  categories,
  categoryLabel,
  series,
  valueLabel,
  shares,
  horizontal,
}: EvidenceChart): MimeBundle {
  const format = shares ? ".0%" : undefined;
  return figureBundle(
    barChart({
      title,
      // A long name would squeeze the bars, and two equal names would share one.
      categories: categories.map((name, k) => (name.length > 24 ? `${k + 1}. ${name.slice(0, 20)}…` : name)),
      horizontal,
      series: series.map(({ name, values, side }) => ({ name, y: values, color: COLORS[side ?? "wrong"] })),
      ...(horizontal
        ? { xLabel: valueLabel, xFormat: format, yLabel: categoryLabel }
        : { yLabel: valueLabel, yFormat: format, xLabel: categoryLabel }),
    }),
  );
}

function findingBundles(
  { kind, summary, fix, lesson, examples, chart, rows }: Finding,
  position: number,
): MimeBundle[] {
  const hasRows = rows.train.length + rows.test.length > 0;
  const caption = hasRows ? "证据举例（行号从 0 数起，不含表头）" : "证据";
  return [
    prose((text) => [`**问题 ${position + 1}：${KINDS[kind].name}**`, text(summary)]),
    ...(examples.length > 0 ? [tableBundle(examples, { caption })] : []),
    ...(chart ? [chartBundle(chart)] : []),
    prose((text) => [`**怎么办**：${text(fix)}参见[《${KINDS[kind].title}》一课](${lesson})。`]),
  ];
}

/** A report as outputs: an overview, each finding with its evidence and fix, and what was not checked. */
export function auditBundles(report: AuditReport): MimeBundle[] {
  const { findings, unchecked, notes } = report;
  const gaps = unchecked.map(({ kind, reason }) => ({
    检查项: kind === "other" ? "表格之外" : KINDS[kind].name,
    说明: reason,
  }));
  return [
    overview(report),
    ...notes.map((note) => prose((text) => [`> **注意**：${text(note)}`])),
    ...findings.flatMap(findingBundles),
    tableBundle(gaps, { caption: "没能检查的部分：“没有发现”不等于没有泄漏" }),
  ];
}

/**
 * Shows what `auditLeakage` found, as Chinese tables and charts. A report that is a cell's last value is
 * shown in the same way.
 *
 * @example
 * const frame = new DataFrame({ 用户: ["甲", "甲", "乙"], 金额: [36, 58, 20], 标签: [0, 1, 0] });
 * showAudit(await auditLeakage({ train: frame.head(1), test: frame.tail(2), label: "标签", group: "用户" }));
 */
export function showAudit(report: AuditReport): void {
  if (!isAuditReport(report)) {
    throw new InputError("showAudit", `the report is ${describe(report)}. Use what auditLeakage() gives.`);
  }
  auditBundles(report).forEach(show);
}
