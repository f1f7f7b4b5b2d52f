import { InputError } from "../../core/errors";
import type { Figure } from "../plot";
import {
  assemble,
  axisWriter,
  type ChartOptions,
  checkChart,
  extent,
  hoverTemplate,
  placeholder,
  type Positions,
  type Values,
} from "./chart";

export interface HeatmapOptions extends ChartOptions {
  /** The names of the columns and of the rows. */
  x: Positions;
  y: Positions;
  /** One array of values for each row, top to bottom. */
  z: readonly Values[];
  /** How to write the values, as a d3-format string. */
  format?: string;
  /** The colours of the lowest and the highest value. */
  colors?: readonly string[];
}

/** Up to this many cells carry their value; a larger map has a colour bar. */
const LABELLED = 150;

/**
 * A grid of values shown as shades, such as a confusion matrix.
 *
 * @example
 * const names = ["差评", "好评"];
 * plot(heatmap({ title: "多数都判对了", xLabel: "预测", yLabel: "真实", x: names, y: names, z: [[45, 5], [8, 42]] }));
 */
export function heatmap(options: HeatmapOptions): Figure {
  checkChart("heatmap", options, ["x", "y", "z", "format", "colors"]);
  const { z, format, colors = ["#F1EEF9", "#5B3FA8"] } = options;
  const [x, y] = [options.x, options.y].map((names) => Array.from(names ?? [], String));
  if (z?.length !== y.length || z.some((row) => row?.length !== x.length)) {
    throw new InputError("heatmap", `z must have ${y.length} rows of ${x.length} values, to match y and x.`);
  }
  const isSmall = x.length * y.length <= LABELLED;
  const trace = {
    type: "heatmap",
    x,
    y,
    z,
    xgap: x.length <= 60 ? 2 : 0,
    ygap: y.length <= 60 ? 2 : 0,
    colorscale: colors.map((color, i) => [i / (colors.length - 1), color]),
    showscale: !isSmall,
    colorbar: { tickformat: format, thickness: 12, outlinewidth: 0 },
    ...(isSmall && {
      texttemplate: placeholder("z", format),
      textfont: { size: x.length > 8 ? undefined : 16 },
    }),
    hovertemplate: hoverTemplate(options, {}, placeholder("z", format)),
  };
  const write = axisWriter(format);
  const ends = extent(z.flatMap((row) => Array.from(row)))?.map(write) ?? [];
  const summary =
    x.length * y.length <= 25
      ? y.map((name, i) => `${name}：${x.map((column, j) => `${column} ${write(z[i][j])}`).join("，")}`)
      : [`${y.length} 行 ${x.length} 列，数值从 ${ends.join(" 到 ")}`];
  const axis = { type: "category", showgrid: false, showline: false, ticks: "" };
  const layout = { xaxis: axis, yaxis: { ...axis, autorange: "reversed" } };
  return assemble(options, { kind: "热力图", data: [trace], layout, summary });
}
