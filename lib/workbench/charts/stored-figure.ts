/** A figure, its title and its slider, apart from any drawing: Node reads them too. */
import type { Attributes } from "./fit-labels";

/** A figure as a notebook stores it. */
export interface StoredFigure {
  data: Attributes[];
  layout?: Attributes;
  config?: Attributes;
  frames?: Attributes[];
}

/** A label as plain text: the reverse of the library's escaping. */
function plainText(title: unknown): string {
  const label = String((typeof title === "object" ? (title as Attributes | null)?.text : title) ?? "");
  return label.replace(/<br>/g, "\n").replace(/&lt;/g, "<").replace(/&gt;/g, ">").replace(/&amp;/g, "&");
}

/** The steps of the figure's slider, where each swaps traces and layout as `slider()` makes them. */
export function stepsOf(figure: StoredFigure): Attributes[] {
  const steps: Attributes[] = figure.layout?.sliders?.[0]?.steps ?? [];
  return steps.every((step) => step.method === "update" && Array.isArray(step.args?.[0]?.visible))
    ? steps
    : [];
}

/** Moves a figure's slider to a step, in place. */
export function moveSlider(figure: StoredFigure, active: number): void {
  const steps = stepsOf(figure);
  const layout = figure.layout ?? {};
  if (steps.length === 0 || active === (layout.sliders[0].active ?? 0)) return;
  const [{ visible }, changes] = steps[active].args;
  figure.data.forEach((trace, i) => (trace.visible = visible[i]));
  Object.assign(layout, JSON.parse(JSON.stringify(changes ?? {})));
  layout.sliders[0].active = active;
}

/** A copy of a figure that opens at another step of its slider. */
export function openingAt(figure: StoredFigure, step: number): StoredFigure {
  const copy: StoredFigure = JSON.parse(JSON.stringify(figure));
  moveSlider(copy, step);
  return copy;
}

export function titleOf(figure: StoredFigure, step: number): string {
  return plainText(stepsOf(figure)[step]?.args[1]?.title ?? figure.layout?.title);
}

/** The figure's slider, if it has one that `openingAt` can move. */
export function sliderOf(
  figure: StoredFigure,
): { name: string; labels: string[]; active: number } | undefined {
  const labels = stepsOf(figure).map(({ label }) => String(label));
  const { active = 0, currentvalue } = figure.layout?.sliders?.[0] ?? {};
  const name = plainText(currentvalue?.prefix).replace(/[：:]\s*$/, "");
  return labels.length > 0 ? { name, labels, active } : undefined;
}

/** A figure's text alternative at a step of its slider. `text`, the stored one, is of the step that it opens at. */
export function textAt(figure: StoredFigure, step: number, text: string): string {
  const { name, labels = [], active } = sliderOf(figure) ?? {};
  if (step === active || !(step in labels)) return text;
  const title = titleOf(figure, step);
  return `${title && `${title}。`}滑块${name && `“${name}”`}停在“${labels[step]}”，可选 ${labels.join("、")}。`;
}

/** What stands for a slider on paper and in PowerPoint: up to four steps, with the ends and the one that it opens at. */
export function sampleSteps(length: number, active: number): number[] {
  const count = Math.min(4, length);
  const chosen = Array.from({ length: count }, (_, i) => Math.round((i * (length - 1)) / (count - 1 || 1)));
  if (!chosen.includes(active)) chosen[active < (length - 1) / 2 ? 1 : 2] = active;
  return chosen.sort((a, b) => a - b);
}
