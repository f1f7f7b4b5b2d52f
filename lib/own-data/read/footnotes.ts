/** Lines under a table that are not rows of it: who made it, its source, a note. */
import { filledIn, isBlank, isValue, type NamedGrid, type RawCell, spreadSample } from "./grid";

const MAX_LINES = 30;
/** So many empty lines set a cell apart from the table for certain. */
const FAR = 50;

const CREDIT =
  /^((制表|填表|填报|审核|复核|负责|经办|导出|打印|统计|生成)(人|员|单位|日期|时间)?|(数据|资料)来源|(data )?sources?|prepared by|generated( by| on| at)?|exported( by| on| at)?) *[:：]|^(共|总共|合计|总计) *\d+ *[条行]|^\(?\d+ (rows?|records?)( affected| selected)?\)?\.?$/i;
/** A review, too, may begin with 备注：. */
const NOTE = /^((备?注|注释|附注|说明|来源|单位|notes?) *\d* *[:：]|[*※#])/i;

/** The position of the first of the notes at the bottom, or the number of rows if there are none. */
export function findFootnotes({ rows, lines, names, marks }: NamedGrid): number {
  const width = filledIn(names).length;
  const isSparse = (row: RawCell[]): boolean => {
    const cells = filledIn(row);
    return cells.length === 1 || CREDIT.test(String(cells[0]).trim()) || NOTE.test(String(cells[0]).trim());
  };
  let start = rows.length;
  while (width > 1 && start > Math.max(1, rows.length - MAX_LINES) && isSparse(rows[start - 1])) start--;

  const data = spreadSample(rows.slice(0, start), 200);
  const shareOf = (test: (row: RawCell[]) => boolean): number => data.filter(test).length / data.length;
  const isNote = (i: number): boolean => {
    const row = rows[i];
    const j = row.findIndex((cell) => !isBlank(cell));
    const text = String(row[j]).trim();
    const gap = lines[i] - lines[i - 1] - 1 - String(rows[i - 1]).split("\n").length + 1;
    const isAlone = filledIn(row).length === 1;
    if (isAlone && gap >= FAR) return true;
    if (isValue(text)) return false;
    const isMerged = marks?.merges.some(
      ({ top, left, right }) => top === lines[i] && left === j && right > j,
    );
    const isMisfit = (cell: RawCell, k: number): boolean =>
      !isBlank(cell) && !isValue(cell) && shareOf((other) => isValue(other[k])) > 0.9;
    const amongValues = row.some(isMisfit);
    const lacks = names.filter(
      (_, k) => isBlank(row[k]) && shareOf((other) => isBlank(other[k])) === 0,
    ).length;
    const isUsual = shareOf((other) => CREDIT.test(String(other[j])) || NOTE.test(String(other[j]))) > 0;
    if (isUsual) return false;
    if (CREDIT.test(text)) return isAlone || lacks > 0 || amongValues || gap > 0;
    // A post may begin with # or *, and lack its other cells.
    const standsOut = gap > 0 || isMerged || row.length < width || (lacks > 1 && !/^[*#]/.test(text));
    if (NOTE.test(text)) return amongValues || (isAlone && standsOut);
    // A sentence under a column of short names, with nothing beside it.
    const isLong = shareOf((other) => 2 * String(other[j] ?? "").length + 5 < text.length) === 1;
    return Boolean(isMerged) || (gap > 0 && amongValues) || (isAlone && lacks > 0 && isLong);
  };
  // What follows a note goes on with it, as its numbered points do.
  while (start < rows.length && !isNote(start)) start++;
  return start;
}
