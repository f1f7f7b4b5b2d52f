import type { AuditTable } from "../audit/audit-table";
import type { Column } from "../audit/column";
import type { ColumnAnswers } from "./options";
import type { Prepared } from "./prepare";
import type { ColumnUse } from "./result";

export interface ColumnChoice {
  /** What a model could use, and what is left of that without the columns that the user says come too late. */
  usable: Column[];
  kept: Column[];
  /** Every column of the table, in its order. */
  uses: ColumnUse[];
}

/** Decides which columns the model gets. Suspicion is no reason to leave one out. */
export function chooseColumns(
  { label, text, group, time, features }: AuditTable,
  { retyped, joined }: Prepared,
  { names, trusted, ignored, late }: ColumnAnswers,
): ColumnChoice {
  function whyUseless({ name, role, distinct, missing }: Column): string | undefined {
    if (distinct + Math.sign(missing) < 2) return distinct === 0 ? "整列都是空的" : "只有一个取值";
    if (trusted.includes(name)) return undefined;
    if (role === "date")
      return "是日期；如果它是作出预测的时间，而不是事后才填的，请把它指定为时间列（time）";
    return role === "id" ? "像是各行的编号" : undefined;
  }
  const inputs = [...features, ...(text && !ignored.includes(text.name) ? [text] : [])];

  function useOf(name: string): Omit<ColumnUse, "name"> {
    const column = [label, group, time, ...inputs].find((one) => one?.name === name);
    const note = retyped.get(name) ?? "";
    const drop = (why: string) => ({ use: "dropped" as const, note: [why, note].filter(Boolean).join("；") });
    if (!column && ignored.includes(name)) return drop("你选择不用它");
    if (!column) return drop(`${joined.lacking.includes(name) ? "测试集" : "训练集"}里没有这一列`);
    const { role, numbers } = column;
    if (role === "label" || role === "group" || role === "time") return { use: role, note };
    const why = late.includes(name) ? "预测时还拿不到" : whyUseless(column);
    return why ? drop(why) : { use: role === "text" ? role : numbers ? "number" : "category", note };
  }
  const usable = inputs.filter((column) => !whyUseless(column));
  const kept = usable.filter(({ name }) => !late.includes(name));
  return { usable, kept, uses: names.map((name) => ({ name, ...useOf(name) })) };
}
