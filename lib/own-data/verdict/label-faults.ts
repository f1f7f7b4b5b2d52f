import { range, sum } from "../../core/statistics";
import { type AuditTable, bySide } from "../audit/audit-table";
import { classNames, gather, MIN_CLASS } from "../audit/column";
import { share } from "../audit/report";
import { essence } from "../audit/terms";

const MAX_CLASSES = 100;
/** More test rows than this in classes that training lacks mean that the two files are coded differently. */
const MAX_UNSEEN = 0.05;
const MAX_JUMP = 50;

function mismatchedClasses(table: AuditTable): string | undefined {
  const { label, size } = table;
  const [train, test] = bySide(table, range(size)).map((rows) => rows.map((row) => String(label.cells[row])));
  const known = new Set(train);
  const unseen = test.filter((name) => !known.has(name));
  const spellings = new Set([...known].map(essence));
  if (unseen.length <= MAX_UNSEEN * test.length && !unseen.some((name) => spellings.has(essence(name))))
    return undefined;
  return (
    `两个文件的“${label.name}”对不上：测试集有 ${share(unseen.length, test.length)} 的行标着${classNames(label, unseen)}，` +
    `训练集里却只有${classNames(label, train)}。请统一两边的写法，或者检查标签列是不是选对了。`
  );
}

function mismatchedQuantities(table: AuditTable): string | undefined {
  const { label, size, time } = table;
  const [train, test] = bySide(table, range(size)).map((rows) =>
    Float64Array.from(rows, (row) => label.numbers![row]!).sort(),
  );
  const outside = test.filter((value) => value < train[0] || value > train[train.length - 1]).length;
  // A series may well move out of its range, but not fifty-fold at a stroke.
  const [before, after] = [train, test].map((values) => Math.abs(values[values.length >> 1]));
  const mayHaveMoved = time && before < MAX_JUMP * after && after < MAX_JUMP * before;
  if (mayHaveMoved || test.length < 10 || outside < 0.9 * test.length) return undefined;
  const span = (values: Float64Array): string =>
    [values[0], values[values.length - 1]].map((end) => Number(end.toPrecision(2))).join("～");
  return `两个文件的“${label.name}”对不上：训练集约在 ${span(train)}，测试集却在 ${span(test)}。请检查单位是否一致${time ? "" : "；如果是随时间变化，请指定时间列（time）"}。`;
}

/** A row whose label is the sum of all the others. */
function totalsRow({ label, index, size }: AuditTable): string | undefined {
  const values = label.numbers as number[];
  const total = sum(values);
  const row = values.findIndex((value) => value > 0 && Math.abs(total - 2 * value) < 0.01 * value);
  if (row < 0 || size < 20 || values.some((value) => value < 0)) return undefined;
  return `行号为 ${index[row]} 的那一行（从 0 数起，不含表头），“${label.name}”约等于其余各行之和，像是合计而不是样本。请删掉它。`;
}

/** What is wrong with the label, such that no score would mean anything. */
export function labelFaults(table: AuditTable, isOneTable: boolean, isTaskGiven: boolean): string[] {
  const { label, task, size, nTrain } = table;
  if (range(nTrain).every((row) => label.codes[row] === label.codes[0])) {
    return [
      `训练集里“${label.name}”只有一个取值（${classNames(label, [label.cells[0]])}），没有什么可学的。请检查标签列是不是选对了。`,
    ];
  }
  if (task === "regression") {
    return [totalsRow(table), isOneTable ? undefined : mismatchedQuantities(table)].filter(
      (fault) => fault !== undefined,
    );
  }
  const lone = [...gather(range(size), (row) => label.codes[row]).values()].filter(
    (same) => same.length < MIN_CLASS,
  );
  if (
    (label.distinct > MAX_CLASSES && !isTaskGiven) ||
    (label.distinct > 10 && lone.flat().length > size / 5)
  ) {
    const examples = classNames(label, label.cells, 3);
    return [
      `“${label.name}”会被分成 ${label.distinct} 个类别（${examples}），不像是分类的标签。如果它是数量，请去掉单位和文字，只留数字；否则请合并类别，或者检查标签列是不是选对了。`,
    ];
  }
  return isOneTable ? [] : [mismatchedClasses(table)].filter((fault) => fault !== undefined);
}
