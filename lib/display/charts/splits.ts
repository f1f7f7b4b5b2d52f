import { checkDataset } from "../../core/dataset";
import { describe, InputError } from "../../core/errors";
import { compareLabels } from "../../core/labels";
import { range } from "../../core/statistics";
import type { Dataset, Split } from "../../core/types";
import type { Attributes, Figure } from "../plot";
import { assemble, type ChartOptions, checkChart } from "./chart";
import { colorOf, COLORS } from "./colors";

export interface SplitChartOptions extends ChartOptions {
  data: Dataset;
  /** What `splitter.split(data)` gives. A split may also have `validation` rows. */
  splits: Iterable<Split & { validation?: number[] }>;
  /** The name of each split's line; by default 第 1 次, 第 2 次, … */
  names?: readonly string[];
}

const MAX_SPLITS = 20;
const MAX_CLASSES = 7;
const PARTS = { train: "训练集", validation: "验证集", test: "测试集" } as const;

/** One trace of blocks: on each named line, a block for each run of neighbouring rows. */
function blocks(name: string | undefined, color: string, lines: [string, readonly number[]][]): Attributes {
  const [base, x, y]: [number[], number[], string[]] = [[], [], []];
  for (const [line, rows] of lines) {
    const sorted = [...new Set(rows)].sort((a, b) => a - b);
    sorted.forEach((row, k) => {
      if (row - 1 === sorted[k - 1]) x[x.length - 1]++;
      else {
        base.push(row);
        x.push(1);
        y.push(line);
      }
    });
  }
  const marker = { color, line: { width: 0 } };
  return {
    type: "bar",
    orientation: "h",
    name,
    base,
    x,
    y,
    marker,
    hovertemplate: "从样本 %{base} 起<extra></extra>",
  };
}

/** The line that shows each row's class, where there are few classes. */
function classLine({ y, targetNames }: Dataset): Attributes[] {
  const classes = [...new Set(y)].sort(compareLabels);
  if (classes.length < 2 || classes.length > MAX_CLASSES) return [];
  return classes.map((label, i) => {
    const rows = range(y.length).filter((row) => y[row] === label);
    const name =
      targetNames?.[label as number] ?? (typeof label === "number" ? `类别 ${label}` : String(label));
    return blocks(name, colorOf({}, i), [["类别", rows]]);
  });
}

/** The line that shows the groups, in two alternating greys. */
function groupLine({ groups }: Dataset): Attributes[] {
  if (!groups) return [];
  const order = new Map([...new Set(groups)].map((group, position) => [group, position]));
  return ["#707070", "#C4C4C4"].map((color, parity) => {
    const rows = range(groups.length).filter((row) => order.get(groups[row])! % 2 === parity);
    return blocks(undefined, color, [["分组", rows]]);
  });
}

/**
 * A fold diagram: a line for each split, showing which rows train and which test, above the rows' classes.
 *
 * @example
 * const data = loadIris();
 * plot(splitChart({ title: "每个样本恰好测试一次", data, splits: kFold({ nSplits: 5 }).split(data) }));
 */
export function splitChart(options: SplitChartOptions): Figure {
  checkChart("splitChart", options, ["data", "splits", "names"]);
  checkDataset("splitChart", options.data);
  if (typeof options.splits?.[Symbol.iterator] !== "function") {
    throw new InputError("splitChart", `splits is ${describe(options.splits)}. Use splitter.split(data).`);
  }
  const splits: (Split & { validation?: number[] })[] = [];
  let isCut = false;
  for (const split of options.splits) {
    isCut = splits.length === MAX_SPLITS;
    if (isCut) break;
    splits.push(split);
  }

  const names = splits.map((_, i) => options.names?.[i] ?? `第 ${i + 1} 次`);
  const parts = (Object.keys(PARTS) as (keyof typeof PARTS)[]).filter((part) =>
    splits.some((split) => split[part]),
  );
  const data = [
    ...parts.map((part) =>
      blocks(
        PARTS[part],
        COLORS[part],
        splits.map((split, i) => [names[i], split[part] ?? []]),
      ),
    ),
    ...classLine(options.data),
    ...groupLine(options.data),
  ];
  const lines = [...new Set([...names, ...data.flatMap((trace) => trace.y)])];
  const layout = {
    barmode: "overlay",
    bargap: 0.25,
    height: Math.min(520, 130 + 30 * lines.length),
    xaxis: { range: [0, options.data.X.length], showgrid: false },
    yaxis: { type: "category", categoryarray: lines, autorange: "reversed", showgrid: false, dtick: 1 },
  };
  const sizes = parts.map((part) => `${PARTS[part]} ${splits[0][part]?.length ?? 0} 个样本`);
  const summary = [`画出 ${splits.length} 次划分，第一次有${sizes.join("、")}`];
  const xLabel = `${options.xLabel ?? "样本编号"}${isCut ? `（只画出前 ${MAX_SPLITS} 次划分）` : ""}`;
  return assemble({ ...options, xLabel }, { kind: "划分示意图", data, layout, summary });
}
