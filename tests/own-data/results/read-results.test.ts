import { describe, expect, test } from "vitest";
import { evaluatePredictions, range, readResults } from "../../../lib/index";
import { useTableFiles } from "../read/table-files";
import { answer, asked, estimates, refusal } from "./tables";

const { save, warnings } = useTableFiles();
const lines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const pair = (a, b, extension = "jsonl") => ({
  甲: save(a, `a.${extension}`),
  乙: save(b, `b.${extension}`),
});
const judge = async (data, options = {}) =>
  evaluatePredictions({ data: await data, models: ["甲", "乙"], ...options });

describe("lm-evaluation-harness", () => {
  const sample = (id, filter, metrics, task = "") => ({
    doc_id: id,
    doc: { question: `${id} + 7 = ?`, subject: id % 2 ? "odd" : "even" },
    target: `…\n#### ${id + 7}`,
    arguments: { gen_args_0: { arg_0: "Q: …", arg_1: { until: ["Q:"], do_sample: false } } },
    resps: [["…"]],
    filtered_resps: [filter === "strict-match" ? "[invalid]" : String(id)],
    filter,
    metrics: Object.keys(metrics),
    doc_hash: `c0ffee${task}${id}`,
    ...metrics,
  });
  const log = (ids, right, task) =>
    ["strict-match", "flexible-extract"].flatMap((filter, k) =>
      ids.map((id) => sample(id, filter, { exact_match: Number(id < right + 2 * k) }, task)),
    );
  const files = () => pair(lines(log(range(20), 16)), lines(log(range(20).reverse(), 8)));

  test("it asks which filter, and pairs by doc_id", async () => {
    const { message, question } = await refusal(readResults(files(), { id: "doc_id", value: "exact_match" }));
    expect(message).toContain('"filter" tells the repeats apart');
    const data = await readResults(files(), { ...answer(question), keep: ["doc.subject"] });
    expect(data.columns).toEqual(["doc_id", "doc.subject", "甲", "乙"]);
    expect(data.values[9]).toEqual([9, "odd", 1, 0]);
    expect((await judge(data)).comparisons[0]).toMatchObject({
      verdict: "better",
      pValue: expect.closeTo(2 ** -7),
    });
    expect(estimates(await judge(readResults(files(), answer(question, 1))))).toEqual([0.9, 0.5]);
    expect(asked(await judge(readResults(files(), answer(question, 2))))).not.toEqual([]);
    expect(warnings).toEqual([]);
  });

  test("it asks which of several metrics", async () => {
    const text = lines(range(8).map((id) => sample(id, "none", { acc: id % 2, acc_norm: 1 })));
    const { question } = await refusal(readResults(pair(text, text)));
    expect(question.choices.map(({ value }) => value)).toEqual(["acc", "acc_norm"]);
  });

  test.each([
    [(id) => ({ mcc: [id % 2, 1] }), "是一组值"],
    [(id) => ({ word_perplexity: [-120.5 - id, 50] }), "是一组值"],
    [(id) => ({ perplexity: -1.5 - id }), "对数似然"],
  ])("what only a whole test set's metric is made of is no rating", async (metrics, reason) => {
    const text = lines(range(8).map((id) => sample(id, "none", metrics(id))));
    expect((await refusal(judge(readResults(pair(text, text))))).text).toContain(reason);
  });

  test("logs of different tasks are not paired", async () => {
    const mixed = pair(lines(log(range(20), 16)), lines(log(range(20), 8, "other")));
    const where = { filter: "strict-match" };
    const { text, question } = await refusal(readResults(mixed, { where }));
    expect(text).toContain("不是同一道题");
    expect((await readResults(mixed, { where, ...answer(question) })).shape).toEqual([20, 3]);
  });

  test("an older log, which does not name its filters, is asked about", async () => {
    const old = lines(log(range(20), 16).map((record) => ({ ...record, filter: undefined })));
    const { text, question } = await refusal(readResults(pair(old, old)));
    expect(text).toContain("“filtered_resps”");
    expect(estimates(await judge(readResults(pair(old, old), answer(question, 1))))).toEqual([0.9, 0.9]);
  });
});

describe("OpenCompass", () => {
  const keyed = (ids, record) => Object.fromEntries(ids.map((id) => [id, record(id)]));
  const gold = (id) => "ABCD"[id % 4];

  test("predictions are paired by their keys, also where some are missing", async () => {
    const file = (ids, right) =>
      JSON.stringify(
        keyed(ids, (id) => ({
          origin_prompt: [{ role: "HUMAN", prompt: `${id}` }],
          prediction: gold(id < right ? id : id + 1),
          gold: gold(id),
        })),
        null,
        4,
      );
    const files = pair(
      file(range(20), 20),
      file(
        range(20).filter((id) => id !== 3),
        10,
      ),
      "json",
    );
    const data = await readResults(files, { value: "prediction", keep: ["gold"] });
    expect(data.values.slice(3, 5)).toEqual([
      ["D", "D", null],
      ["A", "A", "A"],
    ]);
    expect(asked(await judge(data, { truth: "gold" }))).toEqual(["blanks"]);
  });

  test.each([
    [
      "keyed",
      (right) => ({
        type: "GEN",
        ...keyed(range(10), (id) => ({
          origin_prediction: "…",
          predictions: "A",
          references: gold(id),
          correct: id < right,
        })),
      }),
    ],
    [
      "listed",
      (right) =>
        range(10).map((id) => ({
          example_abbr: `demo_test_${id}`,
          pred: ["A"],
          answer: [gold(id)],
          correct: [id < right],
        })),
    ],
    [
      "of two runs",
      (right) =>
        range(10).map((id) => ({
          example_abbr: `demo_test_${id}`,
          correct: [id < right - 1, id < right + 1],
        })),
    ],
  ])("details that are %s give their marks", async (_, details) => {
    const [a, b] = [8, 5].map((right) =>
      JSON.stringify({ accuracy: 10 * right, details: details(right) }, null, 4),
    );
    expect(estimates(await judge(readResults(pair(a, b, "json"), { value: "correct" })))).toEqual([0.8, 0.5]);
  });
});

test("MT-Bench's judgments: two turns of a question are one unit, and −1 is a failure", async () => {
  const records = ["甲", "乙"].flatMap((model, k) =>
    range(40).map((i) => ({
      question_id: 81 + (i % 20),
      model,
      judge: ["gpt-4", i < 20 ? "single" : "multi"],
      score: k && i === 5 ? -1 : 9 - 2 * k - (i % 2),
      turn: i < 20 ? 1 : 2,
      tstamp: 1e9 + i,
    })),
  );
  const read = (options) =>
    readResults(save(lines(records), "gpt-4_single.jsonl"), {
      model: "model",
      id: "question_id",
      value: "score",
      ...options,
    });
  const { question } = await refusal(read({}));
  expect(question.about).toBe("turn");
  const data = await read(answer(question, 2));
  expect(asked(await judge(data, { repeats: "group" }))).toEqual(["failed"]);
  expect(await judge(data, { repeats: "group", failed: [-1] })).toMatchObject({
    rows: 39,
    units: 20,
    comparisons: [{ verdict: "better" }],
  });
  expect((await read({ id: ["question_id", "turn"] })).values).toEqual(data.values);
});

describe("ids", () => {
  const options = { id: "id", value: "v" };

  test('7, "7", "007" and 7.0 are one, and 1.1 and 1.10 are two', async () => {
    const files = {
      甲: save("id,v\n7.0,1\n8.0,0\n", "a.csv"),
      乙: save(
        lines([
          { id: "008", v: true },
          { id: "7", v: false },
          { id: "x", v: true },
        ]),
        "b.jsonl",
      ),
    };
    expect((await readResults(files, options)).values).toEqual([
      ["7", 1, 0],
      ["8", 0, 1],
      ["x", null, 1],
    ]);
    expect(
      (await readResults(pair("id,v\n1.1,1\n1.10,0\n", "id,v\n1.10,5\n1.1,6\n", "csv"), options)).values,
    ).toEqual([
      ["1.1", 1, 6],
      ["1.10", 0, 5],
    ]);
  });

  test("repeats that nothing tells apart are taken as the user says", async () => {
    const files = pair("id,v\n1,0\n2,1\n1,1\n", "id,v\n1,1\n2,1\n", "csv");
    const { question } = await refusal(readResults(files, options));
    const first = async (k) =>
      (await readResults(files, { ...options, ...answer(question, k) })).values.find(([id]) => id === 1)[1];
    expect([await first(0), await first(1), await first(2)]).toEqual([0, 1, 0.5]);
  });

  test("the truth may be a file of its own, and each model may have scores", async () => {
    const files = {
      真实: save("id,label\n1,1\n2,0\n", "y.csv"),
      甲: save("id,v,p\n2,0,0.2\n1,1,0.9\n", "a.csv"),
    };
    const data = await readResults(files, { id: "id", value: { 真实: "label", 甲: "v" }, score: "p" });
    expect([data.columns, data.values[0]]).toEqual([
      ["id", "真实", "甲", "甲_p"],
      [1, 1, 1, 0.9],
    ]);
  });

  test.each([
    ["id,v\nq1,1\nq2,0\n", options, "没有一个相同的编号"],
    ["id,v\n1,1\n,0\n", options, "“乙”的第 3 行没有“id”"],
    ["id,v,y\n1,1,A\n2,0,C\n", { ...options, keep: ["y"] }, "“乙”的第 3 行，“y”是“C”"],
    ["id,v\n1,1\n2,0\n3,1\n", { ...options, id: null }, "有 3 行"],
    ["id,w\n1,1\n2,0\n", options, "没有“v”"],
    ["id,v\n1,1\n2,0\n", { value: "v" }, "哪一列是题目或样本的编号"],
  ])("a second file of %j is refused", async (second, given, text) => {
    expect((await refusal(readResults(pair("id,v,y\n1,1,A\n2,0,B\n", second, "csv"), given))).text).toContain(
      text,
    );
  });
});
