/** The outputs of a tool's run, arranged as its page shows them. */
import { FORM_MIME, type FormField, type FormItem } from "../../../../core/form";
import type { Output } from "../../../lesson/notebook";

export type Shown = { kind: "outputs" | "report" | "fold"; title: string; outputs: Output[] };
export type Block = Exclude<FormItem, { kind: "step" | "report" | "fold" | "end" }> | Shown;

export interface Section {
  title: string;
  blocks: Block[];
}

export const isField = (block: Block): block is FormField =>
  ["files", "one", "many", "text"].includes(block.kind);

export function sectionsOf(outputs: Output[]): Section[] {
  const sections: Section[] = [{ title: "", blocks: [] }];
  let open: Shown | undefined;
  for (const output of outputs) {
    const item = ("data" in output && (output.data[FORM_MIME] as FormItem)) || undefined;
    if (item?.kind === "step" || item?.kind === "report") sections.push({ title: item.title, blocks: [] });
    const { blocks } = sections[sections.length - 1];
    if (!item) {
      if (!open) blocks.push((open = { kind: "outputs", title: "", outputs: [] }));
      open.outputs.push(output);
    } else if (item.kind === "report" || item.kind === "fold") blocks.push((open = { ...item, outputs: [] }));
    else {
      // A report that a fault cut short is no report.
      if (open?.kind === "report" && item.kind !== "end") blocks.pop();
      open = undefined;
      if (item.kind !== "step" && item.kind !== "end") blocks.push(item as Block);
    }
  }
  if (open?.kind === "report") sections[sections.length - 1].blocks.pop();
  return sections;
}
