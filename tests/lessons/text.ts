/** A lesson as its reader meets it, in plain text. */
import type { Cell } from "../../lib/workbench/lesson/notebook";

export const asks = (cell: Cell) => cell.cell_type === "markdown" && /^> \*\*先猜一猜/m.test(cell.source);

/** A cell's outputs. A chart gives its title, or its text alternative. */
export function outputText(cell: Cell): string {
  if (cell.cell_type !== "code") return "";
  const texts = cell.outputs.map((output) => {
    if (output.output_type === "stream") return output.text;
    return "data" in output ? String(output.data["text/plain"]) : `${output.ename}: ${output.evalue}`;
  });
  return texts.join("\n");
}

/** The numbers in a text, written without their separators, signs of percent and plus signs. */
export function numbersIn(text: string): string[] {
  const numbers = text.match(/(?:(?<![\w)])[-−])?\d+(?:,\d{3})*(?:\.\d+)?/g) ?? [];
  return numbers.map((number) => number.replace("−", "-").replaceAll(",", ""));
}

export function fencedBlock(cell: Cell, language: string): string | undefined {
  return new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "m").exec(cell.source)?.[1];
}
