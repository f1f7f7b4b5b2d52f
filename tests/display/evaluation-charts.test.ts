import fc from "fast-check";
import { expect, test } from "vitest";
import { criticalDifferenceChart, precisionRecallCurve, rocCurve, thresholdChart } from "../../lib/index";

const title = "标题";
const example = { title, positives: [0.9, 0.8, 0.4], negatives: [0.8, 0.3], thresholds: [0.3, 0.8, 1] };

/** The traces of one panel that a step of the slider shows. */
function shownAt({ data, layout }, step, xaxis) {
  const [{ visible }] = layout.sliders[0].steps[step].args;
  return data.filter((trace, i) => visible[i] && trace.xaxis === xaxis);
}

test("a threshold chart draws the library's curves, with tied scores too", () => {
  const scores = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 1, maxLength: 20 });
  const check = (positives, negatives) => {
    const figure = thresholdChart({ title, positives, negatives, thresholds: [5] });
    const [y, score] = [
      [...positives.map(() => 1), ...negatives.map(() => 0)],
      [...positives, ...negatives],
    ];
    const [pr, roc] = ["x2", "x3"].map((axis) => shownAt(figure, 0, axis)[1]);
    const { fpr, tpr } = rocCurve(y, score, { dropIntermediate: false });
    const { precision, recall } = precisionRecallCurve(y, score);
    expect([roc.x, roc.y]).toEqual([fpr, tpr]);
    expect([pr.x, pr.y.slice(1)]).toEqual([recall.reverse(), precision.reverse().slice(1)]);
  };
  fc.assert(fc.property(scores, scores, check), { seed: 1 });
});

test("each threshold shows one point on each curve, and a score equal to it counts as positive", () => {
  const figure = thresholdChart(example);
  const points = (axis) => shownAt(figure, 1, axis).filter(({ mode }) => mode === "markers");
  expect(points("x2")).toMatchObject([{ x: [2 / 3], y: [2 / 3] }]);
  expect(points("x3")).toMatchObject([{ x: [1 / 2], y: [2 / 3] }]);
  const counts = figure.layout.annotations.slice(0, 4).map(({ text }) => text);
  expect(counts).toEqual(["FN = 1", "TP = 2", "TN = 1", "FP = 1"]);
  expect(figure.alt).toContain("阈值 0.8：查准率 67%，查全率 67%，假正例率 50%");
});

test("above every score, precision is said to be undefined", () => {
  expect(thresholdChart({ ...example, active: 2 }).layout.title.text).toContain("查准率没有定义，查全率 0%");
});

test.each([{ positives: [] }, { negatives: [NaN] }, { thresholds: 0.5 }])("%o is refused by name", (bad) => {
  expect(() => thresholdChart({ ...example, ...bad })).toThrow(`${Object.keys(bad)[0]} is`);
});

const textbook = {
  title,
  names: ["丙", "甲", "乙"],
  meanRanks: [2.875, 1, 2.125],
  criticalDifference: 1.657,
};

test("a critical-difference diagram puts the best first, on segments one critical difference long", () => {
  const { data, layout } = criticalDifferenceChart(textbook);
  expect(layout.yaxis.ticktext).toEqual(["甲", "乙", "丙", "分不出高下"]);
  expect(data.at(-1)).toMatchObject({ x: [1, 2.125, 2.875], error_x: { value: 1.657 / 2 } });
});

test.each([
  [0.5, []],
  [0.75, ["乙、丙"]],
  [1.657, ["甲、乙", "乙、丙"]],
  [2, ["甲、乙、丙"]],
])("with a critical difference of %d, bars join %o", (criticalDifference, runs) => {
  const { data, alt } = criticalDifferenceChart({ ...textbook, criticalDifference });
  expect(alt.match(/[甲乙丙、]+(?=分不出高下)/g) ?? []).toEqual(runs);
  expect(data.filter(({ line }) => line?.width === 6)).toHaveLength(runs.length);
});

test.each([
  { names: ["甲"] },
  { meanRanks: [1, 2] },
  { meanRanks: [0.9, 0.8, 0.7] },
  { criticalDifference: 0 },
])("%o is refused by name", (bad) => {
  expect(() => criticalDifferenceChart({ ...textbook, ...bad })).toThrow(`${Object.keys(bad)[0]} is`);
});
