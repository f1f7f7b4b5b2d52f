import { expect, test } from "vitest";
import { DataFrame, toDataset, type ToDatasetOptions } from "../../../lib/index";
import { useTableFiles } from "./table-files";

const { warnings } = useTableFiles();
const frame = new DataFrame([
  { 用户: "007", 日期: "2024-03-05", "价格(元)": null, 城市: "北京", 评论: "好吃", 标签: "好评" },
  { 用户: 105, 日期: "2024-03-04", "价格(元)": 36, 城市: null, 评论: null, 标签: "差评" },
]);

test("a text alone gives texts, with groups and times", () => {
  expect(toDataset(frame, { label: "标签", text: "评论", group: "用户", time: "日期" })).toEqual({
    X: ["好吃", ""],
    y: ["好评", "差评"],
    groups: ["007", "105"],
    times: [Date.UTC(2024, 2, 5), Date.UTC(2024, 2, 4)],
    featureNames: ["评论"],
    positions: [0, 1],
  });
});

test("numbers give arrays, and anything else records, with nothing filled in or encoded", () => {
  expect(toDataset(frame, { label: "标签", features: ["价格（元）"] }).X).toEqual([[null], [36]]);
  expect(toDataset(frame, { label: "标签", features: ["城市"], text: "评论" }).X).toEqual([
    { 城市: "北京", 评论: "好吃" },
    { 城市: null, 评论: "" },
  ]);
});

test("by default the features are the columns that have no role", () => {
  const { featureNames } = toDataset(frame, { label: "标签", group: "用户", time: "日期", text: null });
  expect(featureNames).toEqual(["价格(元)", "城市", "评论"]);
  expect(toDataset(frame, { label: "标签", ignore: ["用户", "日期", "评论"] }).featureNames).toEqual([
    "价格(元)",
    "城市",
  ]);
});

test("labels that differ only in case or spaces are pointed out, and left as they are", () => {
  const y = ["Good", "good ", "bad"];
  expect(toDataset(new DataFrame({ x: [1, 2, 3], y }), { label: "y" }).y).toEqual(y);
  expect(warnings).toEqual([expect.stringContaining('"Good" and "good " differ only in case')]);
});

test("rows without a label are left out only on request, and rows without a group are not one group", () => {
  expect(() => toDataset(frame, { label: "城市" })).toThrow(/row 1 has no value in "城市".*dropIncomplete/);
  expect(toDataset(frame, { label: "城市", dropIncomplete: true }).positions).toEqual([0]);
  const gaps = new DataFrame({ x: [1, 2, 3], y: [0, 1, 0], g: [null, null, 5] });
  expect(new Set(toDataset(gaps, { label: "y", group: "g" }).groups).size).toBe(3);
});

test.each<[ToDatasetOptions, RegExp]>([
  [
    { label: "标记" },
    /label is "标记".*Its columns are "用户", "日期", "价格\(元\)", "城市", "评论", "标签"\./,
  ],
  [{ label: "标签", features: ["标签"] }, /is the label/],
  [{ label: "标签", features: [] }, /no column is left/],
  [{ label: "标签", time: "评论" }, /row 0: "好吃" in the time column "评论" is not a date/],
])("%j is refused", (options, message) => {
  expect(() => toDataset(frame, options)).toThrow(message);
});
