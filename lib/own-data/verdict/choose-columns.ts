import type { AuditTable } from "../audit/audit-table";
import type { Column } from "../audit/column";
import type { AuditReport } from "../audit/report";
import type { Prepared } from "./prepare";
import type { ColumnUse } from "./result";

export interface ColumnChoice {
  /** What a model could use, and what is left of that without the suspects. */
  usable: Column[];
  kept: Column[];
  /** The columns that the audit suspects of leaking the label: those dropped, and those trusted. */
  dropped: string[];
  spared: string[];
  /** All that the user trusts, suspected or not. */
  trusted: string[];
  /** True if every feature that is kept, a text aside, is trusted. */
  isVouchedFor: boolean;
  /** Every column of the table, in its order. */
  uses: ColumnUse[];
}

function whyUseless({ role, distinct, missing }: Column, isTrusted: boolean): string | undefined {
  if (distinct + Math.sign(missing) < 2) return distinct === 0 ? "整列都是空的" : "只有一个取值";
  if (isTrusted) return undefined;
  if (role === "date") return "是日期；要按先后划分，请把它指定为 time";
  return role === "id" ? "几乎每行都不同，像是编号；如果是特征，请写进 trusted" : undefined;
}

/** Decides which columns the model gets. `names` are all the columns of either frame. */
export function chooseColumns(
  table: AuditTable,
  { retyped, joined }: Prepared,
  audit: AuditReport,
  names: string[],
  { trusted, ignored }: Record<"trusted" | "ignored", string[]>,
): ColumnChoice {
  const { label, text, group, time, features } = table;
  const useless = (column: Column): string | undefined => whyUseless(column, trusted.includes(column.name));
  const inputs = [...features, ...(text && !ignored.includes(text.name) ? [text] : [])];
  const usable = inputs.filter((column) => !useless(column));
  const leaks = audit.findings.find(({ kind }) => kind === "target-leak")?.columns ?? [];
  const suspects = usable.map(({ name }) => name).filter((name) => leaks.includes(name));
  const dropped = suspects.filter((name) => !trusted.includes(name));
  const spared = suspects.filter((name) => trusted.includes(name));

  function useOf(name: string): Omit<ColumnUse, "name"> {
    const column = [label, group, time, ...inputs].find((one) => one?.name === name);
    const note = retyped.get(name) ?? "";
    const drop = (why: string) => ({ use: "dropped" as const, note: [why, note].filter(Boolean).join("；") });
    if (!column) {
      return drop(
        ignored.includes(name)
          ? "写在 ignore 里"
          : joined.lacking.includes(name)
            ? "测试集里没有这一列"
            : "训练集里没有这一列",
      );
    }
    const { role, numbers } = column;
    if (role === "label" || role === "group" || role === "time") return { use: role, note };
    if (dropped.includes(name)) return drop("疑似泄漏标签；如果预测时确实拿得到，请写进 trusted");
    if (useless(column)) return drop(useless(column)!);
    const use = role === "text" ? role : numbers ? "number" : "category";
    return {
      use,
      note: [spared.includes(name) && "好得反常，按 trusted 保留", note].filter(Boolean).join("；"),
    };
  }
  const kept = usable.filter(({ name }) => !dropped.includes(name));
  const isVouchedFor = kept.every(({ name, role }) => role === "text" || trusted.includes(name));
  return {
    usable,
    kept,
    dropped,
    spared,
    trusted,
    isVouchedFor,
    uses: names.map((name) => ({ name, ...useOf(name) })),
  };
}
