/** A file of predictions as the code of an answer, which is then stored, handed in and marked like any other. */
import type { ProjectEntry } from "../../handout/manifest";

/** Its message is for the student. */
export class BadPredictions extends Error {}

const ROW_NAME = /^(T[\da-f]{8})-(\d+)$/;
const SHAPE = "文件要有两列，先是“编号”，再是“预测”";

/** Each row's 0 or 1, in order. Only ASCII counts, so the file may be in UTF-8, GBK or UTF-16. */
function digitsIn(text: string, { term, rows }: ProjectEntry): string {
  if (text.startsWith("PK")) throw new BadPredictions("它是 Excel 工作簿或压缩包。请另存为 CSV。");
  const digits = new Map<number, string>();
  const lines = text.replace(/[\0"]|^[\uFEFF\uFFFD]+/g, "").split(/\r\n?|\n/);
  lines.forEach((line, i) => {
    const fault = (what: string) => new BadPredictions(`第 ${i + 1} 行${what}。`);
    const cells = line.split(/[,;\t]/).map((cell) => cell.trim());
    // pandas writes its index in front, unless it is told not to.
    const at = cells.findIndex((cell) => ROW_NAME.test(cell));
    if (at < 0 && (i === 0 || cells.join("") === "")) return;
    if (at < 0) throw fault(`没有新订单的编号，如 ${term}-1。${SHAPE}`);
    const [name, own, number] = ROW_NAME.exec(cells[at])!;
    if (own !== term) throw fault(`的 ${name} 是另一套表里的订单。请用从这一页下载的表重新预测`);
    if (+number < 1 || +number > rows) throw fault(`的 ${name} 不在新订单里`);
    if (digits.has(+number)) throw fault(`的 ${name} 在前面已经出现过`);
    if (cells.length !== at + 2) throw fault(`在编号后面有 ${cells.length - at - 1} 列。${SHAPE}`);
    const value = cells[at + 1].replace(/^true$/i, "1").replace(/^false$/i, "0");
    if (!/^[01](\.0*)?$/.test(value))
      throw fault(`的预测是“${value.slice(0, 20)}”。退货写 1，不退写 0，不要写概率`);
    digits.set(+number, value[0]);
  });
  const all = Array.from({ length: rows }, (_, i) => digits.get(i + 1));
  if (digits.size === rows) return all.join("");
  const lacking = `${term}-${all.indexOf(undefined) + 1}`;
  throw new BadPredictions(`${rows} 笔新订单里只有 ${digits.size} 笔有预测，比如缺了 ${lacking}。${SHAPE}。`);
}

export function answerFrom(text: string, project: ProjectEntry): string {
  return [
    `// 从文件导入的 ${project.rows} 个预测，按编号排列。要换一份，重新导入即可。`,
    `const predictions = [..."${digitsIn(text, project)}"]`,
    `  .map((digit, i) => ({ 编号: "${project.term}-" + (i + 1), 预测: Number(digit) }));`,
  ].join("\n");
}
