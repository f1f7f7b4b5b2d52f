import { isDataFrame } from "../core/danfo";
import { isSparse } from "../core/dataset";
import { formatCount } from "../core/errors";
import type { MimeBundle, Presenter } from "../core/host";
import { range } from "../core/statistics";
import type { Dataset } from "../core/types";
import { auditBundles, isAuditReport } from "./audit";
import { isShownCheck } from "./check-answer";
import { evaluationBundles, isEvaluation } from "./evaluation/show-evaluation";
import { figureBundle, isFigure } from "./plot";
import { resultBundle } from "./results";
import { sourceBundle, tableBundle } from "./table";
import { allVerdictBundles, isVerdict } from "./verdict";

const PREVIEW = { maxRows: 12 };

function isDataset(value: unknown): value is Dataset {
  const { X, y } = (value ?? {}) as Partial<Dataset>;
  return Array.isArray(X) && Array.isArray(y) && X.length === y.length;
}

/** The names of a data set's feature columns, and how to read one from a row. */
function featureColumns({ X, featureNames }: Dataset): [string[], (row: unknown, j: number) => unknown] {
  const [first] = X;
  if (Array.isArray(first)) {
    return [
      first.map((_, j) => featureNames?.[j] ?? `特征 ${j}`),
      (row, j) => (row as unknown[] | undefined)?.[j],
    ];
  }
  if (isSparse(first)) {
    return [
      [`非零的列（共 ${first.size} 列）`],
      (row) => (isSparse(row) ? Array.from(row.indices).join(", ") : row),
    ];
  }
  if (typeof first === "object" && first !== null) {
    const names = Object.keys(first);
    return [names, (row, j) => (row as Record<string, unknown> | undefined)?.[names[j]]];
  }
  return [[typeof first === "string" ? "文本" : "特征"], (row) => row];
}

function datasetBundle(data: Dataset, name = "数据集"): MimeBundle {
  const { X, y, groups, targetNames } = data;
  const [features, read] = featureColumns(data);
  const label = (i: number): unknown => {
    const className = typeof y[i] === "number" ? targetNames?.[y[i]] : undefined;
    return className === undefined ? y[i] : `${y[i]}（${className}）`;
  };
  // The label and group come first, so that cutting a wide table never hides them.
  const leading = groups ? ["标签", "分组"] : ["标签"];
  return sourceBundle(
    {
      rowCount: X.length,
      columns: [...leading, ...features],
      cell: (i, j) =>
        j >= leading.length ? read(X[i], j - leading.length) : j === 0 ? label(i) : groups?.[i],
      rowName: (i) => i,
    },
    { ...PREVIEW, caption: `${name}：${formatCount(X.length)} 个样本` },
  );
}

interface TensorLike {
  shape: number[];
  dtype: string;
  isDisposed: boolean;
  dataSync(): ArrayLike<unknown>;
}

function isTensor(value: unknown): value is TensorLike {
  const { shape, dataSync } = (value ?? {}) as Partial<TensorLike>;
  return Array.isArray(shape) && typeof dataSync === "function";
}

/** The last axis runs across; the others are counted down the side. */
function tensorBundle(tensor: TensorLike): MimeBundle {
  const { shape, dtype } = tensor;
  const caption = `张量：形状 [${shape.join(", ")}]，${dtype}`;
  if (tensor.isDisposed) return { "text/plain": `${caption}（已释放）` };
  const values = tensor.dataSync();
  const [down, width] = shape.length < 2 ? [shape, 1] : [shape.slice(0, -1), shape.at(-1)!];
  const position = (row: number): string =>
    down
      .map((size, axis) => Math.floor(row / down.slice(axis + 1).reduce((a, b) => a * b, 1)) % size)
      .join(", ");
  return sourceBundle(
    {
      rowCount: width === 0 ? 0 : values.length / width,
      columns: shape.length < 2 ? ["值"] : range(width).map(String),
      cell: (i, j) => values[i * width + j],
      rowName: down.length > 0 ? position : undefined,
    },
    { ...PREVIEW, caption },
  );
}

interface SeriesLike {
  columns: string[];
  index: (string | number)[];
  values: unknown[];
}

function seriesBundle({ columns, index, values }: SeriesLike): MimeBundle {
  return sourceBundle(
    { rowCount: values.length, columns, cell: (i) => values[i], rowName: (i) => index[i] },
    PREVIEW,
  );
}

/** How a cell's last value is shown. Values are known by their shape, so they outlive a reload of lib/. */
export const present: Presenter = (value) => {
  if (isShownCheck(value)) return [];
  if (typeof value !== "object" || value === null) return undefined;
  if (isDataFrame(value)) return [tableBundle(value, { maxRows: 20 })];
  if ("$isSeries" in value) return [seriesBundle(value as unknown as SeriesLike)];
  if (isTensor(value)) return [tensorBundle(value)];
  if (isDataset(value)) return [datasetBundle(value)];
  if (isFigure(value)) return [figureBundle(value)];
  if (isAuditReport(value)) return auditBundles(value);
  if (isVerdict(value)) return allVerdictBundles(value);
  if (isEvaluation(value)) return evaluationBundles(value);
  if ("train" in value && "test" in value && isDataset(value.train) && isDataset(value.test)) {
    return [datasetBundle(value.train, "训练集"), datasetBundle(value.test, "测试集")];
  }
  const result = resultBundle(value);
  return result && [result];
};
