import fc from "fast-check";
import { expect, test } from "vitest";
import { PLOTLY_MIME } from "../../lib/core/host";
import {
  barChart,
  heatmap,
  histogram,
  lineChart,
  plot,
  range,
  scatterChart,
  slider,
  splitChart,
  sum,
} from "../../lib/index";
import { useFakeHost } from "../support/fake-host";

const kernel = useFakeHost();
const title = "标题";

function stored(figure) {
  plot(figure);
  return kernel.outputs.at(-1)[PLOTLY_MIME];
}

test("a stored figure is plain JSON with its labels escaped", () => {
  const figure = stored({
    data: [{ x: ["<b>a</b>", "a\nb"], y: Float32Array.of(1, NaN), hovertemplate: "%{x}<extra></extra>" }],
    layout: { title: "A & B", xaxis: { title: "<i>" } },
  });
  expect(figure).toEqual({
    data: [{ x: ["&lt;b&gt;a&lt;/b&gt;", "a<br>b"], y: [1, null], hovertemplate: "%{x}<extra></extra>" }],
    layout: { title: { text: "A &amp; B" }, xaxis: { title: { text: "&lt;i&gt;" } } },
  });
});

test("a name stays text inside a hover template", () => {
  const { data } = stored(scatterChart({ title, series: [{ name: "<b>%{y}", x: [1], y: [2] }] }));
  expect(data[0].hovertemplate).toBe("&lt;b&gt;&#37;{y}<br>%{x}<br>%{y}<extra></extra>");
});

test("the text alternative gives the finding and the values", () => {
  const series = [{ name: "1-近邻", y: [0.95, 0.7] }];
  plot(
    barChart({ title: "分数掉了", yLabel: "准确率", yFormat: ".0%", categories: ["随机", "分组"], series }),
  );
  expect(kernel.outputs[0]["text/plain"]).toBe(
    "分数掉了。条形图，纵轴是准确率。1-近邻：随机 95.0%，分组 70.0%。",
  );
});

test("bars that are all 0 get no negative axis, and negative bars keep theirs", () => {
  const modeOf = (y) => barChart({ title, categories: ["甲", "乙"], series: [{ y }] }).layout.yaxis.rangemode;
  expect([modeOf([0, 0]), modeOf([0, -1])]).toEqual(["nonnegative", undefined]);
});

test("a histogram counts every value once", () => {
  const samples = fc.array(
    fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 7),
    { minLength: 1 },
  );
  const check = (values) => sum(histogram({ title, series: [{ values }] }).data[0].y) === values.length;
  fc.assert(fc.property(samples, check), { seed: 1 });
});

test("evenly spread accuracies give even bars, not a comb", () => {
  const { y } = histogram({ title, series: [{ values: range(101).map((right) => right / 150) }] }).data[0];
  expect(new Set(y.slice(1, -1)).size).toBe(1);
});

test.each([[[0.95]], [[0]], [[1e9]], [[-3]], [[0.3, 0.1 + 0.2]], [[0, 1e-17, -1e-16]], [[0.5, 0.5 + 1e-10]]])(
  "a histogram of %j, once or 500 times, is a thin bar at the value",
  (some) => {
    for (const values of [some, range(500).map((i) => some[i % some.length])]) {
      const { x, y, width } = histogram({ title, series: [{ values }] }).data[0];
      const [low, high] = [x[0], x.at(-1)];
      expect(y.filter(Boolean)).toEqual([values.length]);
      expect(Math.abs(x[y.indexOf(values.length)] - some[0])).toBeLessThan(width / 1000);
      expect(width / (high - low)).toBeLessThan(0.04);
      expect(high - low).toBeLessThan(Math.abs(some[0]) / 3 || 0.1);
    }
  },
);

test("a fold diagram joins neighbouring rows into blocks, and stops after 20 splits", () => {
  function* endless() {
    for (;;) yield { train: [4, 0, 1, 1], test: [2, 3] };
  }
  const { data, layout } = splitChart({
    title,
    data: { X: range(5), y: [0, 0, 1, 1, 1] },
    splits: endless(),
  });
  expect([data[0].base.slice(0, 2), data[0].x.slice(0, 2)]).toEqual([
    [0, 4],
    [2, 1],
  ]);
  expect(data[1].base).toHaveLength(20);
  expect(layout.xaxis.title.text).toContain("只画出前 20 次划分");
});

test("each slider step shows its own traces and title", () => {
  const steps = [1, 2].map((k) => ({
    label: k,
    figure: lineChart({ title: `k=${k}`, series: [{ x: [0], y: [k] }] }),
  }));
  const { data, layout } = stored(slider({ label: "k", steps, active: 1 }));
  expect(data.map((trace) => trace.visible)).toEqual([false, true, true]);
  expect(data[2].y).toEqual([1, 2]);
  expect(layout.sliders[0].steps[0].args).toMatchObject([
    { visible: [true, false, true] },
    { title: { text: "k=1" } },
  ]);
});

test.each([
  [() => lineChart({ title, series: [{ x: [1, 2], y: [1] }] }), "has 2 x values but 1 y values"],
  [() => lineChart({ title, xlabel: "x", series: [] }), 'Did you mean "xLabel"?'],
  [() => barChart({ title, categories: ["a"], series: [{ y: [1, 2] }] }), "there are 1 categories"],
  [() => heatmap({ title, x: ["a"], y: ["a"], z: [[1, 2]] }), "z must have 1 rows of 1 values"],
  [() => histogram({ title, binWidth: 1e-9, series: [{ values: [0, 1] }] }), "Use a larger one"],
  [() => plot([{ x: [1] }]), "or plotly's { data, layout }"],
  [() => plot({ data: [{ y: [Promise.resolve(1)] }] }), "is an `await` missing?"],
])("bad input %# is refused with its cause", (call, message) => {
  expect(call).toThrow(message);
});
