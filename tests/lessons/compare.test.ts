import { expect, test } from "vitest";
import { CLAIM_MIME, PLOTLY_MIME } from "../../lib/core/host";
import type { Output } from "../../lib/workbench/lesson/notebook";
import { codeCell, notebookOf } from "../support/notebooks";
import { findStaleOutputs } from "./compare";

const stream = (text: string, name = "stdout"): Output => ({ output_type: "stream", name, text });
const shown = (data: Record<string, unknown>): Output => ({
  output_type: "display_data",
  data,
  metadata: {},
});
const chart = (y: unknown[]) => shown({ [PLOTLY_MIME]: { data: [{ y }] } });

function stale(stored: Output[], fresh: Output[], tags: string[] = []): string[] {
  const [a, b] = [stored, fresh].map((outputs) =>
    notebookOf(codeCell("show()", { outputs, metadata: { tags } })),
  );
  return findStaleOutputs(a, b);
}

test.each([
  ["准确率 94.2%", "准确率 94.3%"],
  ["0.30000000000000004", "0.3"],
  ["−0.00", "+0.00"],
  ["1.23e-7", "1.24e-7"],
  ["a   9.99", "a  10.00"],
])("%j and %j differ only by rounding", (stored, fresh) => {
  expect(stale([stream(stored)], [stream(fresh)])).toEqual([]);
});

test.each([
  ["94.2%", "94.4%"],
  ["94.000%", "94.050%"],
  ["150 行", "151 行"],
  ["10,000", "10,001"],
  ["1", "1.2"],
  ["0.5", "-0.5"],
  ["1.2e-7", "1.2e-6"],
  ["训练集 3", "测试集 3"],
  ["a", "a 1"],
  ["0.5", "NaN"],
])("%j is out of date where a run prints %j", (stored, fresh) => {
  expect(stale([stream(stored)], [stream(fresh)])).toHaveLength(1);
});

test("a chart's numbers may differ in their last digits, but not in value or number", () => {
  expect(stale([chart([0.73121, 3])], [chart([0.73124, 3])])).toEqual([]);
  for (const y of [[0.74, 3000], [0.73, 3001], [0.73], [0.73, 3000, 1], [0.73, null]]) {
    expect(stale([chart([0.73, 3000])], [chart(y)])).toHaveLength(1);
  }
});

test("a missing or extra output, another stream and a changed verdict are all noticed", () => {
  const claim = (holds: boolean) => shown({ [CLAIM_MIME]: { text: "更好", holds } });
  expect(stale([], [stream("a")])).toHaveLength(1);
  expect(stale([stream("a"), claim(true)], [stream("a")])).toHaveLength(1);
  expect(stale([stream("a")], [stream("a", "stderr")])).toHaveLength(1);
  expect(stale([claim(true)], [claim(false)], ["timing"])).toHaveLength(1);
});

test("in a cell tagged timing the numbers are ignored, and the words are not", () => {
  expect(
    stale([stream("用时 98 ms"), chart([1])], [stream("用时 1,204.5 ms"), chart([9])], ["timing"]),
  ).toEqual([]);
  expect(stale([stream("用时 98 ms")], [stream("耗时 98 ms")], ["timing"])).toHaveLength(1);
});

test("the backend's notice is ignored, also between two prints, and other warnings are not", () => {
  const notice = stream("evalbook: TensorFlow's native library is not installed, so …\n", "stderr");
  expect(stale([stream("a\nb\n")], [stream("a\n"), notice, stream("b\n")])).toEqual([]);
  expect(stale([], [stream("Warning: not converged\n", "stderr")])).toHaveLength(1);
});

test("the report names the cell and shows both versions where they part", () => {
  const text = (score: string) => [
    shown({ "text/html": score, "text/plain": `${"x".repeat(500)} 准确率 ${score}` }),
  ];
  const [report] = stale(text("94.0%"), text("96.0%"));
  expect(report).toMatch(/^cell 1 \(show\(\)\), output 1 › text\/plain\n {2}stored: "x+ 准确率 94.0%"\n/);
  expect(report).toMatch(/fresh: {2}"x{30,40} 准确率 96.0%"$/);
});
