/**
 * The colours that mean the same in every chart, from Okabe and Ito's colour-blind-safe set. `truth` is
 * drawn light in a dark theme.
 *
 * @example
 * plot(histogram({ title: "测试准确率", series: [{ name: "测试集", values: [0.9, 0.94], color: COLORS.test }] }));
 */
export const COLORS = Object.freeze({
  train: "#0072B2",
  validation: "#009E73",
  test: "#E69F00",
  truth: "#2B2B2B",
  wrong: "#D55E00",
  right: "#56B4E9",
  muted: "#9A9A9A",
});

/** For series that play none of those parts, such as classes or methods. */
const OTHERS = ["#7A5CC6", "#2FA8A0", "#CC6677", "#999933", "#88CCEE", "#AA4499", "#A6761D"];

export function colorOf(series: { color?: string }, position: number): string {
  return series.color ?? OTHERS[position % OTHERS.length];
}
