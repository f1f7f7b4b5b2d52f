import { expect, test } from "vitest";
import type { Timed } from "../../../lib/workbench/handout/export/pptx/blocks";
import { layOut } from "../../../lib/workbench/handout/export/pptx/layout";
import { points } from "../../../lib/workbench/handout/export/pptx/shapes";

const pageOf = (...blocks: Timed[]) =>
  layOut({ title: [{ text: "题目" }], isCover: false, blocks, notes: [] }, expect.unreachable)[0];

test("a table that was measured with one line to a row has room for that line in the type that is written", () => {
  for (let length = 28; length <= 40; length++) {
    const rows = [[{ runs: [{ text: "字".repeat(length) }] }]];
    const { size, placed } = pageOf({ kind: "table", rows, step: 0 });
    const written = points(size) / 75;
    expect(written).toBeCloseTo(size);
    expect(placed[0].box.width).toBeGreaterThan(length * written);
  }
});

test("a heading with nothing under it is set as a title, and not over an empty slide", () => {
  expect(pageOf().isCover).toBe(true);
});
