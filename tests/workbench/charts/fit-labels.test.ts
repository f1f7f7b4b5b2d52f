import { expect, test } from "vitest";
import { barChart } from "../../../lib/index";
import { fitLabels, wrapLabel } from "../../../lib/workbench/charts/fit-labels";

test.each([
  ["训练集里有副本（621 个）", 8, "训练集里有副本<br>（621 个）"],
  ["其中：只用形容词", 2, "其<br>中：<br>只用<br>形容<br>词"],
  ["甲 &lt;b&gt; 乙", 5, "甲<br>&lt;b&gt;<br>乙"],
  ["只挑生熟分明的", 6, "只挑生熟分<br>明的"],
  ["训练集里有副本。", 6, "训练集里有<br>副本。"],
  ["够短", 8, "够短"],
  ["2024-01-01", 3, undefined],
])("%s in %d em wraps as %s", (label, room, expected) => {
  expect(wrapLabel(label, room)).toBe(expected);
});

test("on a phone, long category names wrap and stay level", () => {
  const categories = ["这片田的泛化误差", "随机摘", "只挑生熟分明的", "换一个品种"];
  const { data, layout } = barChart({ title: "", categories, series: [{ y: [1, 2, 3, 4] }] });
  fitLabels(layout, data, 28);
  expect(layout.xaxis).toMatchObject({ tickangle: 0, labelalias: { 只挑生熟分明的: "只挑生熟分<br>明的" } });
});
