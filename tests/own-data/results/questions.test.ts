/** What evaluatePredictions asks, and what it gets right without asking. */
import { describe, expect, test } from "vitest";
import { createRandom, evaluatePredictions, range, readTable } from "../../../lib/index";
import { useTableFiles } from "../read/table-files";
import { answer, asked, estimates, evaluate, refusal } from "./tables";

const { save } = useTableFiles();
const truth = "答案";
const verdictOf = ({ comparisons }) => comparisons[0].verdict;

describe("ratings on different scales", () => {
  // 甲 is a little better, by the same steps of either scale.
  const rated =
    ([low, high], [bottom, top]) =>
    (i) => ({
      甲: low + ((high - low) * Math.min(4, 2 + (i % 4))) / 4,
      乙: bottom + ((top - bottom) * (1 + (i % 4))) / 4,
    });

  test.each([
    [
      [0, 1],
      [0, 100],
    ],
    [
      [1, 5],
      [1, 10],
    ],
    [
      [1, 5],
      [0, 100],
    ],
  ])("%j against %j is asked about, and converted", async (甲, 乙) => {
    const { message, question } = await refusal(evaluate(40, rated(甲, 乙)));
    expect([message, question.choices[0].value]).toEqual([expect.stringContaining("scales"), { 甲, 乙 }]);
    const result = await evaluate(40, rated(甲, 乙), answer(question));
    expect(verdictOf(result)).toBe("better");
    expect(result.comparisons[0].difference).toBeCloseTo((3 / 16) * (乙[1] - 乙[0]));
    expect(result.handling.join()).toContain(`换算到 ${乙.join("～")}`);
    expect(verdictOf(await evaluate(40, rated(甲, 乙), { scales: {} }))).toBe("worse");
  });

  test.each([
    ["is worse on either reading", (i) => ({ 甲: 1 + (i % 5), 乙: 7 + (i % 4) })],
    ["has the whole scale", (i) => ({ 甲: i % 9 ? 3 + (i % 3) : 8, 乙: 5 + (i % 6) })],
    ["stays just under a round number", (i) => ({ 甲: 7 + (i % 4), 乙: 9 + (i % 5) })],
    ["always gets 0", (i) => ({ 甲: 0, 乙: 60 + i / 2 })],
  ])("a model that %s is not asked about", async (_, row) => {
    expect(verdictOf(await evaluate(40, row, { failed: [] }))).toBe("worse");
  });

  test("a missing rating is the worst after converting, and a scale must hold its ratings", async () => {
    const row = (i) => ({ 甲: 0.5 + (i % 2) / 2, 乙: i < 10 ? null : 90 });
    const scales = { 甲: [0, 1], 乙: [0, 100] };
    expect(estimates(await evaluate(40, row, { scales, blanks: "wrong" }))).toEqual([75, 80]);
    expect((await refusal(evaluate(40, row, { scales: { ...scales, 乙: [0, 10] } }))).text).toContain("超出");
    await expect(evaluate(40, row, { scales: { 甲: [0, 1] } })).rejects.toThrow(/undefined for "乙"/);
  });
});

test("a lead that one more huge error would undo is no verdict, and a clear one still is", async () => {
  const row = (usual) => (i) => ({ y: i, 甲: i + (i === 0 ? 30.5 : 0.5), 乙: i + usual + (i % 2) / 4 });
  const options = { truth: "y", task: "regression" };
  const close = await evaluate(100, row(1.4), options);
  expect([verdictOf(close), close.handling.join()]).toEqual([
    "undecided",
    expect.stringMatching(/^“甲”有少数样本/),
  ]);
  expect(close.conditions.join()).toContain("绝对误差的中位数");
  expect(verdictOf(await evaluate(100, row(3), options))).toBe("better");
});

describe("equal values are equal, however their columns were typed", () => {
  test.each([
    ["percentages", (i) => `${i + 1}%`],
    ["thousands", (i) => `"${i + 1},000"`],
    ["decimals", (i) => `${i}.50`],
    ["dates", (i) => `2024/${(i % 12) + 1}/${(i % 27) + 1}`],
    ["times of day", (i) => `${i % 24}:${10 + i}:00`],
    ["True and False", (i) => (i % 2 ? "True" : "False")],
  ])("%s beside one word", async (_, cell) => {
    const lines = range(50).map((i) => [cell(i), cell(i), i === 7 ? "无法确定" : cell(i)].join());
    const data = await readTable(save(["答案,甲,乙", ...lines].join("\n")));
    const result = await evaluatePredictions({ data, truth, models: ["甲", "乙"] });
    expect([estimates(result), verdictOf(result), asked(result)]).toEqual([[1, 0.98], "undecided", []]);
  });

  test('1.0, True and ["1"] are 1', async () => {
    const row = (i) => ({ 答案: i % 2, 甲: i % 2 ? "True" : "0.0", 乙: `["${i % 2}"]` });
    expect(estimates(await evaluate(20, row, { truth }))).toEqual([1, 1]);
  });

  test.each([
    ["对", "错"],
    ["正确", "错误"],
    ["✓", "✗"],
    [true, false],
    ["TRUE", "FALSE"],
    ["[true]", "[false]"],
  ])("%s and %s are marks", async (right, wrong) => {
    const result = await evaluate(40, (i) => ({ 甲: i < 30 ? right : wrong, 乙: Number(i < 10) }));
    expect([result.metric, result.baseline, estimates(result), verdictOf(result)]).toEqual([
      "accuracy",
      undefined,
      [0.75, 0.25],
      "better",
    ]);
  });
});

describe("answers that nearly match", () => {
  const letter = (i) => "ABCD"[i % 4];
  test.each([
    ["loose", (i) => 100 + i, (i) => `${100 + i}。`],
    ["loose", (i) => ["Yes", "No"][i % 2], (i) => [" yes.", "ＮＯ"][i % 2]],
    ["option", (i) => `答案：${letter(i)}`, (i) => `【${letter(i)}】`],
    ["option", letter, (i) => `A 不对，所以答案是 ${letter(i)}`],
    ["option", letter, (i) => `I think the answer is (${letter(i)}).`],
    ["number", (i) => `3 + 4 = 7\n#### ${i - 5}`, (i) => `先算 7，再得到 ${i - 5} 个`],
    ["contains", (i) => ["满意", "不满意"][i % 2], (i) => `顾客${["满意", "不满意"][i % 2]}`],
    ["anyOf", (i) => `["甲${i}","乙${i}"]`, (i) => `乙${i}`],
  ])("are shown, and scored once the user chooses %s", async (match, right, written) => {
    const row = (i) => ({ 答案: right(i), 甲: right(i), 乙: written(i < 30 ? i : i + 1) });
    const result = await evaluate(40, row, { truth });
    expect([asked(result), verdictOf(result)]).toEqual([["match"], "withheld"]);
    expect(result.questions[0].choices.map(({ value }) => value)).toContain(match);
    expect(result.questions[0].examples[0]).toContain("“乙”答");
    const settled = await evaluate(40, row, { truth, match });
    expect([estimates(settled), verdictOf(settled), asked(settled)]).toEqual([[1, 0.75], "better", []]);
    expect(asked(await evaluate(40, row, { truth, match: "exact" }))).toEqual([]);
  });

  test.each([
    [(i) => i + 1, (i) => `-${i + 1}`],
    [(i) => ["C", "C++", "C#"][i % 3], (i) => ["C++", "C", "C"][i % 3]],
    [(i) => ["满意", "不满意"][i % 2], (i) => ["不满意", "满意"][i % 2]],
    [letter, () => "A 或 B"],
  ])("do not include answers that are wrong", async (right, wrong) => {
    const result = await evaluate(
      48,
      (i) => ({ 答案: right(i), 甲: right(i), 乙: i < 36 ? right(i) : wrong(i) }),
      { truth },
    );
    expect([estimates(result), asked(result)]).toEqual([[1, 0.75], []]);
  });

  test("two models that never match are no tie", async () => {
    const result = await evaluate(40, (i) => ({ 答案: `第${i}`, 甲: `x${i}`, 乙: `y${i}` }), { truth });
    expect([asked(result), verdictOf(result)]).toEqual([["match"], "withheld"]);
  });
});

describe("classes and scores", () => {
  const patient = (names) => (i) => {
    const [ill, seems] = [Number(i % 3 === 0), Number((i % 3 === 0) !== (i % 10 === 0))];
    return {
      答案: names[ill],
      甲: names[seems],
      编码: seems,
      反的: names[1 - seems],
      得分: 0.2 + 0.5 * seems + i / 1000,
    };
  };
  const words = patient(["良性", "恶性"]);

  test("it asks which class a score is of, and not where there is no score", async () => {
    const roles = { truth, models: ["甲"], scores: "得分" };
    const result = await evaluate(90, words, roles);
    expect([asked(result), result.models[0].metrics.rocAuc]).toEqual([["posLabel"], undefined]);
    expect(
      (await evaluate(90, words, { ...roles, posLabel: "恶性" })).models[0].metrics.rocAuc,
    ).toBeGreaterThan(0.85);
    expect((await refusal(evaluate(90, words, { truth, models: ["得分"] }))).question.option).toBe(
      "posLabel",
    );
    expect((await refusal(evaluate(90, words, { ...roles, posLabel: "阳性" }))).text).toContain("没有“阳性”");
    expect(asked(await evaluate(90, words, { truth, models: ["甲"] }))).toEqual([]);
  });

  test("swapped classes are scored as they are, and asked about", async () => {
    const roles = { truth, models: ["反的"] };
    const result = await evaluate(90, patient([0, 1]), roles);
    expect([estimates(result), result.models[0].againstBaseline.verdict]).toEqual([[0.1], "withheld"]);
    const answered = (k) => evaluate(90, patient([0, 1]), { ...roles, ...answer(result.questions[0], k) });
    expect(estimates(await answered(0))).toEqual([0.9]);
    expect((await answered(1)).models[0].againstBaseline.verdict).toBe("worse");
  });

  test("a score of the other class is asked about", async () => {
    const roles = { truth, models: ["得分"], posLabel: "良性" };
    const result = await evaluate(90, words, roles);
    expect([asked(result), result.models[0].againstBaseline.verdict]).toEqual([["reversed"], "withheld"]);
    const turned = await evaluate(90, words, { ...roles, ...answer(result.questions[0]) });
    expect(turned.models[0].estimate).toBeCloseTo(1 - result.models[0].estimate, 10);
  });

  test.each([[["恶性", "良性"]], [[1, 2]], [[-1, 1]]])(
    "predictions of 0 and 1 for the classes %j are asked about",
    async (names) => {
      const roles = { truth, models: ["编码"] };
      const { questions } = await evaluate(90, patient(names), roles);
      expect(estimates(await evaluate(90, patient(names), { ...roles, ...answer(questions[0]) }))).toEqual([
        0.9,
      ]);
    },
  );

  test("a model that calls every row the rare class is worse, not swapped", async () => {
    const { models, questions } = await evaluate(100, (i) => ({ 答案: Number(i < 10), 甲: 1 }), {
      truth,
      models: "甲",
    });
    expect([models[0].againstBaseline.verdict, questions]).toEqual(["worse", []]);
  });
});

describe("numbers are answers or quantities", () => {
  const draw = (make) => {
    const random = createRandom(0);
    return () => make(random);
  };
  const near = (y, random, spread) => ({ 答案: y, 甲: y + random.normal(0, spread) });
  const rounded = ({ 答案, 甲 }) => ({ 答案, 甲: Math.round(甲) });

  test.each([
    ["prices", "meanAbsoluteError", (r) => near(r.normal(100, 20), r, 5)],
    ["stars, from a regressor", "meanAbsoluteError", (r) => near(r.randint(1, 6), r, 1)],
    [
      "rainfall, mostly 0",
      "meanAbsoluteError",
      (r) => (r.random() < 0.4 ? { 答案: 0, 甲: 0 } : near(9 * r.random(), r, 1)),
    ],
    ["digits", "accuracy", (r, y = r.randint(10)) => ({ 答案: y, 甲: r.random() < 0.7 ? y : r.randint(10) })],
    ["sums", "accuracy", (r, y = r.randint(2000)) => ({ 答案: y, 甲: r.random() < 0.5 ? y : y + 1 })],
  ])("%s need no question", async (_, metric, make) => {
    expect(await evaluate(200, draw(make), { truth, models: "甲" })).toMatchObject({ metric, questions: [] });
  });

  test.each([
    ["rounded prices", (r) => rounded(near(r.randint(5000), r, 50))],
    ["rounded stars", (r) => rounded(near(r.randint(1, 6), r, 0.8))],
  ])("%s are asked about", async (_, make) => {
    const run = (options) => evaluate(200, draw(make), { truth, models: "甲", ...options });
    const { question } = await refusal(run({}));
    expect((await run(answer(question, 0))).metric).toBe("accuracy");
    expect((await run(answer(question, 1))).metric).toBe("meanAbsoluteError");
    expect((await run({ metric: "rootMeanSquaredError" })).input).toBe("quantities");
  });
});

describe("rows with no result", () => {
  test("a blank answer is asked about", async () => {
    const row = (i) => ({ 答案: "AB"[i % 2], 甲: "AB"[i % 2], 乙: i < 10 ? null : "AB"[i % 2] });
    const result = await evaluate(40, row, { truth });
    expect([asked(result), verdictOf(result)]).toEqual([["blanks"], "withheld"]);
    const [wrong, dropped] = await Promise.all(
      ["wrong", "drop"].map((blanks) => evaluate(40, row, { truth, blanks })),
    );
    expect([estimates(wrong), wrong.rows, verdictOf(wrong)]).toEqual([[1, 0.75], 40, "better"]);
    expect([estimates(dropped), dropped.rows, verdictOf(dropped)]).toEqual([[1, 1], 30, "undecided"]);
  });

  test.each([-1, -999, 99, 0])("%d among ratings is asked about", async (code) => {
    const row = (i) => ({ 甲: 7 + (i % 2), 乙: i < 8 ? code : 8 + (i % 2) });
    const result = await evaluate(40, row);
    expect([asked(result), verdictOf(result)]).toEqual([["failed"], "withheld"]);
    const settled = await evaluate(40, row, answer(result.questions[0]));
    expect([estimates(settled), settled.rows, verdictOf(settled)]).toEqual([[7.5, 8.5], 32, "worse"]);
    expect((await evaluate(40, row, { failed: [] })).rows).toBe(40);
    expect(estimates(await evaluate(40, row, { failed: [code], blanks: "wrong" }))).toEqual([7.5, 8.2]);
  });

  test("−1, 0 and 99 are ratings like any other where the scale holds them", async () => {
    expect(asked(await evaluate(42, (i) => ({ 甲: (i % 7) - 3, 乙: (i % 5) - 2 })))).toEqual([]);
    expect(asked(await evaluate(40, (i) => ({ 甲: 60 + i, 乙: 50 + i })))).toEqual([]);
    expect(asked(await evaluate(40, (i) => ({ 甲: i % 6, 乙: `${i % 5}分` })))).toEqual([]);
  });

  test("a word among quantities cannot count as wrong, and a row with no truth is left out", async () => {
    const row = (i) => ({ 答案: i === 0 ? null : i + 0.5, 甲: i + 0.25, 乙: i === 3 ? "error" : i + 0.75 });
    const result = await evaluate(30, row, { truth });
    expect([result.rows, result.questions[0].choices.length]).toEqual([28, 1]);
    expect(result.handling[0]).toContain("有 1 行是空的");
    expect((await refusal(evaluate(30, row, { truth, blanks: "wrong" }))).text).toContain("没法算作答错");
  });
});

describe("repeated ids", () => {
  const marks = (i) => ({ 甲: Number(i % 50 < 30), 乙: Number(i % 50 < 25) });

  test.each(["doc_id", "样本"])("exact copies under %s count once", async (name) => {
    const result = await evaluate(100, (i) => ({ [name]: i % 50, ...marks(i) }));
    expect([result.rows, result.comparisons[0].pValue, asked(result)]).toEqual([
      50,
      expect.closeTo(0.0625),
      [],
    ]);
    expect(result.handling[0]).toContain("100 行只有 50 个不同的编号");
  });

  test("it asks about the column that tells them apart, and then how they hang together", async () => {
    const row = (i) => ({ question_id: i % 50, turn: i < 50 ? 1 : 2, ...marks(i < 50 ? i : i + 9) });
    const result = await evaluate(100, row);
    expect([result.questions[0].about, verdictOf(result)]).toEqual(["turn", "withheld"]);
    expect(await evaluate(100, row, answer(result.questions[0]))).toMatchObject({ rows: 50, questions: [] });
    const both = answer(result.questions[0], 2);
    expect(asked(await evaluate(100, row, both))).toEqual(["repeats"]);
    for (const [repeats, rows, units] of [
      ["group", 100, 50],
      ["separate", 100, 100],
      ["last", 50, 50],
    ]) {
      expect(await evaluate(100, row, { ...both, repeats })).toMatchObject({ rows, units, questions: [] });
    }
  });

  test("one stray repeat is asked about, and ids within their groups are not", async () => {
    expect(asked(await evaluate(60, (i) => ({ 题号: i || "1", ...marks(i) })))).toEqual(["repeats"]);
    const row = (i) => ({ user_id: i % 20, 城市: i % 10, ...marks(i) });
    expect(await evaluate(100, row, { group: "城市" })).toMatchObject({ units: 10, questions: [] });
  });
});

describe("rows that are no test cases", () => {
  test("a line that may be a mean withholds the verdict until the reader is told", async () => {
    const path = save(
      ["题号,甲,乙", ...range(30).map((i) => `${i},${7 + (i % 3)},${3 + (i % 4)}`), "平均,7.5,4.9"].join(
        "\n",
      ),
    );
    const run = async (options) =>
      evaluatePredictions({ data: await readTable(path, options), models: ["甲", "乙"] });
    const result = await run({});
    expect([asked(result), verdictOf(result)]).toEqual([["skipLines"], "withheld"]);
    expect(await run(answer(result.questions[0]))).toMatchObject({ rows: 30, questions: [] });
  });

  test("the training set is not scored in silence", async () => {
    const row = (i) => ({ split: i < 70 ? "train" : "test", 甲: Number(i < 85), 乙: Number(i % 10 > 0) });
    const result = await evaluate(100, row);
    expect(verdictOf(result)).toBe("withheld");
    expect(estimates(await evaluate(100, row, answer(result.questions[0], 1)))).toEqual([0.5, 0.9]);
  });
});

describe("ratings, groups and slices", () => {
  const subjects = (i) => ({ 学科: "数理化生史"[i % 5], 甲: Number(i % 11 > 0), 乙: Number(i % 3 === 0) });

  test("ratings are compared by their means, either way up", async () => {
    const row = (i) => ({ 甲: 6 + (i % 5), 乙: 1 + (i % 4) });
    const result = await evaluate(40, row);
    expect([result.metric, estimates(result), verdictOf(result)]).toEqual(["mean", [8, 2.5], "better"]);
    expect(verdictOf(await evaluate(40, row, { greaterIsBetter: false }))).toBe("worse");
  });

  test("five groups decide nothing and say so; as slices they do", async () => {
    const grouped = await evaluate(400, subjects, { group: "学科" });
    expect(verdictOf(grouped)).toBe("undecided");
    expect(grouped.conditions[0]).toMatch(/5 组.*不是平局.*分项/);
    const sliced = await evaluate(400, subjects, { slices: "学科" });
    expect([sliced, ...sliced.slices].map(verdictOf)).toEqual(Array(6).fill("better"));
    expect(sliced.slices.every(({ comparisons: [one] }) => one.pValue >= one.uncorrectedPValue)).toBe(true);
  });

  test("a single group, or identical models, give no verdict and no NaN", async () => {
    for (const row of [
      (i) => ({ 组: 1, 甲: 1, 乙: i % 2 }),
      (i) => ({ 组: 1, 甲: 9, 乙: i % 7 }),
      (i) => ({ 组: i, 甲: 3, 乙: 3 }),
    ]) {
      const { models, comparisons } = await evaluate(20, row, { group: "组" });
      expect(comparisons[0].verdict).toBe("undecided");
      expect([...models, ...comparisons].flatMap(({ low, high }) => [low, high])).not.toContain(NaN);
    }
  });
});

test.each([
  [{ models: ["丙"] }, "没有“丙”"],
  [{ models: [] }, "现在选了 0 列"],
  [{ truth: "甲" }, "“甲”列选了两次"],
  [{}, "“甲”列的“A”既不是对错，也不是分数"],
  [{ truth, scores: ["题"] }, "2 个模型，却有 1 列得分"],
  [{ truth, task: "regression" }, "“答案”列的“A”不是数字"],
  [{ truth, models: ["空"] }, "“空”列是空的"],
  [{ truth, slices: ["题"] }, "分得太细"],
  [{ truth, metric: "rocAuc" }, "请换一个指标"],
  [{ truth, where: { 甲: "Z" } }, "“甲”列没有“Z”"],
])("%j is refused in Chinese", async (options, text) => {
  const row = (i) => ({ 题: i, 答案: "ABC"[i % 3], 甲: "ABC"[i % 3], 乙: "A", 空: null });
  expect((await refusal(evaluate(30, row, options))).text).toContain(text);
});
