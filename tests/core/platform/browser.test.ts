import { expect, test } from "vitest";
import * as library from "../../../lib/index";
import { describeInBrowser } from "../../support/browser";
import { toGbk, workbook } from "../../own-data/read/table-files";
import { useWorker } from "./in-worker";

describeInBrowser("the library in a browser's worker", () => {
  const inWorker = useWorker();

  test("danfo computes before a backend has started", async () => {
    const work = ({ DataFrame }) => {
      const frame = new DataFrame([1, 2, 2, 7].map((x, i) => ({ x, 组: i % 2 })));
      const x = frame.column("x");
      const figures = [x.mean(), x.median(), x.std(), x.mode(), x.tensor.arraySync()];
      return [figures, frame.describe().values, frame.groupby(["组"]).sum().values, frame.toString()];
    };
    expect(await inWorker(work)).toEqual(work(library));
  });

  test("the text pipeline is cross-validated on wasm, with Node's result", async () => {
    const work = async (lib) => {
      const learner = lib.pipeline(lib.ngramFeaturizer(), lib.logisticRegression());
      const cv = lib.stratifiedKFold({ nSplits: 10, shuffle: true, randomState: 0 });
      const { scores } = await lib.crossValidate(learner, lib.loadSentences(), { cv });
      return { scores, backend: (await lib.loadTf()).getBackend() };
    };
    expect(await inWorker(work)).toEqual({ scores: (await work(library)).scores, backend: "wasm" });
  });

  test("tensors have their chained operations and gradients", async () => {
    const work = async ({ loadTf }) => {
      const tf = await loadTf();
      return tf
        .grad((x) => x.square().sum())(tf.tensor([1, 2]))
        .arraySync();
    };
    expect(await inWorker(work)).toEqual([2, 4]);
  });

  test("seeds, distributions and formats are Node's", async () => {
    const work = (lib) => [
      lib.createRandom(0).permutation(9),
      lib.wilsonInterval(45, 50),
      lib.percent(0.9533),
    ];
    expect(await inWorker(work)).toEqual(work(library));
  });

  test("an error describes a value in the same words", async () => {
    const work = ({ kFold }) =>
      [[1, 2, 3, 4, 5, 6], { a: { b: { c: 1 } } }, new Map([["键", 1n]]), new Float32Array(2), kFold].map(
        (nSplits) => {
          try {
            return kFold({ nSplits });
          } catch (error) {
            return error.message;
          }
        },
      );
    const messages = await inWorker(work);
    expect(messages).toEqual(work(library));
    expect(messages[0]).toContain("[ 1, 2, 3, 4, ... 2 more items ]");
  });

  const csv =
    '名单\n学号,入学,备注,学费\n003,2023年9月1日 下午2:05,"好,\n很好",10\n045,5 Mar 2024,一般,20.5\n合计,,,30.5\n';
  const rows = [
    ["003", "2023-09-01 14:05:00", "好,\n很好", 10],
    ["045", "2024-03-05", "一般", 20.5],
  ];
  const sheet = {
    rows: [
      ["组", "日期"],
      ["甲", { day: 45170 }],
      [null, { day: 45171 }],
    ],
    merges: ["A2:A3"],
  };

  test.each([
    ["CSV", csv, rows, ["title", "totals"]],
    ["GBK", toGbk(csv), rows, ["encoding", "title", "totals"]],
    ["UTF-16", Buffer.from(`\ufeff${csv}`, "utf16le"), rows, ["encoding", "title", "totals"]],
    ["JSON", '[{"a": 1, /* 注 */ "b": "x"},]', [[1, "x"]], []],
    [
      "a workbook",
      workbook({ sheet }),
      [
        ["甲", "2023-09-01"],
        ["甲", "2023-09-02"],
      ],
      ["merged-cells"],
    ],
  ])("a user's file is read: %s", async (_, content, values, kinds) => {
    const work = async ({ noticesOf, readTable }) => {
      const frame = await readTable("./我的表");
      return [frame.values, noticesOf(frame).map(({ kind }) => kind)];
    };
    expect(await inWorker(work, { 我的表: content })).toEqual([values, kinds]);
  });

  test("a long file is read in pieces, and a broken one names its line", async () => {
    const long = `a,b\n${'1,"x\ny"\n'.repeat(30_000)}`;
    const work = async ({ readTable }) => (await readTable("t.csv")).shape;
    expect(await inWorker(work, { "t.csv": long })).toEqual([30_000, 2]);
    await expect(inWorker(work, { "t.csv": `${long}2,"z` })).rejects.toThrow(/line 60002: .*not closed/);
  });

  test("what the host has not given is named", async () => {
    await expect(inWorker((lib) => lib.loadCars())).rejects.toThrow("does not hold data/cars.json");
    await expect(inWorker((lib) => lib.readTable("成积.csv"), { "成绩.csv": "a" })).rejects.toThrow(
      /no such file\. Did you mean "成绩\.csv"/,
    );
  });
});
