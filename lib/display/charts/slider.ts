import { describe, InputError } from "../../core/errors";
import { checkInteger, checkOptions } from "../../core/options";
import type { Attributes, Figure } from "../plot";
import { extent } from "./chart";

export interface SliderOptions {
  /** The name of the parameter. */
  label: string;
  /** A figure for each value of it. */
  steps: readonly { label: string | number; figure: Figure }[];
  /** The step shown first, counted from 0. */
  active?: number;
  /** Plotly traces that every step shows behind its own. They are stored once. */
  background?: readonly Attributes[];
}

/** An unseen trace that spans the points of every step, so that the axes hold still as the slider moves. */
function anchor(traces: Attributes[]): Attributes[] {
  const isPlain = traces.every(({ type, base }) => (type === "scatter" || type === "bar") && !base);
  if (!isPlain) return [];
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const values = traces.flatMap((trace) => Array.from<unknown>(trace[axis] ?? []));
    return values.some((value) => typeof value === "string") ? [values[0], values[0]] : extent(values);
  });
  if (!x || !y) return [];
  return [{ type: "scatter", mode: "markers", x, y, opacity: 0, hoverinfo: "skip", showlegend: false }];
}

/**
 * One chart with a slider that moves between several figures. All are computed beforehand, so it works
 * in a handout too. The axes hold still unless a figure gives its own ranges.
 *
 * @example
 * const data = loadIris();
 * const steps = [2, 5, 10].map((k) => ({
 *   label: k,
 *   figure: splitChart({ title: `${k} 折`, data, splits: kFold({ nSplits: k }).split(data) }),
 * }));
 * plot(slider({ label: "k", steps }));
 */
export function slider(options: SliderOptions): Figure {
  checkOptions("slider", options, ["label", "steps", "active", "background"]);
  const { label, steps, active = 0, background = [] } = options;
  if (
    !Array.isArray(steps) ||
    steps.length === 0 ||
    !steps.every((step) => Array.isArray(step?.figure?.data))
  ) {
    throw new InputError(
      "slider",
      `steps is ${describe(steps)}. Use [{ label, figure }], with a chart as each figure.`,
    );
  }
  checkInteger("slider", "active", active, 0, steps.length - 1);
  if (!Array.isArray(background)) {
    throw new InputError("slider", `background is ${describe(background)}. Use a chart's data, an array.`);
  }

  const figures: Figure[] = steps.map((step) => step.figure);
  const owners = figures.flatMap((figure, i) => figure.data.map(() => i));
  const traces = figures.flatMap((figure) => figure.data);
  const extras = anchor(traces);
  const visibleAt = (i: number): boolean[] => [
    ...background.map(() => true),
    ...owners.map((owner) => owner === i),
    ...extras.map(() => true),
  ];
  const changes = ({ layout = {} }: Figure): Attributes => ({
    title: typeof layout.title === "string" ? { text: layout.title } : layout.title,
    shapes: layout.shapes ?? [],
    annotations: layout.annotations ?? [],
    xaxis: layout.xaxis ?? {},
    yaxis: layout.yaxis ?? {},
  });

  const control = {
    active,
    currentvalue: { prefix: `${label}：` },
    pad: { t: 56 },
    steps: figures.map((figure, i) => ({
      label: String(steps[i].label),
      method: "update",
      args: [{ visible: visibleAt(i) }, changes(figure)],
    })),
  };
  const shown = visibleAt(active);
  const height = Math.max(...figures.map((figure) => figure.layout?.height ?? 400)) + 90;
  const values = steps.map((step) => step.label).join("、");
  return {
    data: [...background, ...traces, ...extras].map((trace, k) => ({ ...trace, visible: shown[k] })),
    layout: { ...figures[active].layout, height, sliders: [control] },
    alt: `${figures[active].alt ?? ""}滑块“${label}”停在“${steps[active].label}”，可选 ${values}。`,
  };
}
