/** What a sheet's merged, hidden and uncalculated cells mean for its rows of data. */
import { quote } from "../../core/question";
import { filledIn, isBlank, type NamedGrid } from "./grid";
import type { Source } from "./source";

/** Gives every cell of a merged area the value that the sheet shows across it. */
async function fillMerges(
  source: Source,
  grid: NamedGrid,
  positionOf: Map<number, number>,
): Promise<Map<number, number[]>> {
  const { rows, lines, names } = grid;
  const filled = new Map<number, number[]>();
  for (const { top, bottom, left, right } of grid.marks!.merges) {
    await source.pause();
    const first = positionOf.get(top);
    if (first === undefined || isBlank(rows[first][left])) continue;
    // A heading across the table is no value of each column; and a column may be merged just to be wider.
    const isHeading = filledIn(rows[first]).length === 1 && top === bottom;
    const columns = names.flatMap((name, j) =>
      j === left || (j > left && j <= right && name.trim() && !isHeading) ? [j] : [],
    );
    for (let i = first; lines[i] <= bottom; i++) {
      for (const j of columns.filter((j) => isBlank(rows[i][j]))) {
        rows[i][j] = rows[first][left];
        if (!filled.get(j)?.push(lines[i])) filled.set(j, [lines[i]]);
      }
    }
  }
  return filled;
}

/**
 * Fills merged cells, and tells of them and of what else the values do not show. `finalNames` gives each
 * column's name in the frame, or undefined for a column that is dropped.
 */
export async function applyMarks(
  source: Source,
  grid: NamedGrid,
  finalNames: (string | undefined)[],
): Promise<void> {
  if (!grid.marks) return;
  const { formulas, errors, hiddenLines, hiddenColumns } = grid.marks;
  const positionOf = new Map(grid.lines.map((line, i) => [line, i]));
  const merged = await fillMerges(source, grid, positionOf);

  for (const [j, column] of finalNames.entries()) {
    if (column === undefined) continue;
    const [inMerges, inFormulas, inErrors] = [merged, formulas, errors].map((marked) => {
      const lines = (marked.get(j) ?? []).filter((line) => positionOf.has(line)).sort((a, b) => a - b);
      return lines.length > 0 ? { count: lines.length, line: lines[0] } : undefined;
    });
    if (inMerges) {
      source.notice("merged-cells", {
        text: `${quote(column)}列有合并单元格，已把合并区域的值填入其中的 ${inMerges.count} 个空格。`,
        message: `filled ${inMerges.count} merged cells of "${column}" with the value shown across them.`,
        column,
        line: inMerges.line,
      });
    }
    if (inFormulas) {
      source.notice("formulas", {
        text: `${quote(column)}列有 ${inFormulas.count} 个公式没有保存计算结果，只能当作缺失值。请用 Excel 或 WPS 打开，保存一次再读。`,
        message: `"${column}" holds ${inFormulas.count} formulas with no stored value, which count as missing. Open the workbook in Excel or WPS and save it.`,
        column,
        line: inFormulas.line,
        affectsVerdict: true,
      });
    }
    if (inErrors) {
      source.notice("missing-values", {
        text: `${quote(column)}列有 ${inErrors.count} 个 #DIV/0! 之类的错误值，已当作缺失值。`,
        message: `took ${inErrors.count} errors such as #DIV/0! in "${column}" as missing values.`,
        column,
        line: inErrors.line,
      });
    }
    if (hiddenColumns.some(([first, last]) => j >= first && j <= last)) {
      source.notice("hidden-cells", {
        text: `${quote(column)}列在工作表里是隐藏的，这里也读入了。`,
        message: `"${column}" is hidden in the sheet, and was read too.`,
        column,
      });
    }
  }
  const hidden = grid.lines.filter((line) => hiddenLines.has(line));
  if (hidden.length > 0) {
    source.notice("hidden-cells", {
      text: `从这里起，工作表里有 ${hidden.length} 行被隐藏或筛选掉，这里也读入了。不想要它们，请删去后再保存。`,
      message: `${hidden.length} rows, from this one on, are hidden or filtered out in the sheet, and were read too.`,
      line: hidden[0],
    });
  }
}
