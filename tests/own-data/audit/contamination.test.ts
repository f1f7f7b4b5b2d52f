import fc from "fast-check";
import { expect, test } from "vitest";
import { disguise, KINDS, plantAndFind } from "../../../bench/planted.mjs";
import { resultBundle } from "../../../lib/display/results";
import * as lib from "../../../lib/index";
import { collectWarnings } from "../../evaluation/helpers";
import { hurryClock, useFakeHost } from "../../support/fake-host";

const { createRandom, findContamination, loadPoems, range } = lib;
const kernel = useFakeHost();
const poems = loadPoems().X;

test.each(Object.keys(KINDS))("%s: 50 planted with two edits are found, and no others", async (kind) => {
  const { found, falseAlarms } = await plantAndFind(lib, kind, { planted: 50, edits: 2, seed: 0 });
  expect(found).toBeGreaterThanOrEqual(kind.includes("stock") ? 46 : 50);
  expect(falseAlarms).toBe(0);
});

test("the evidence is the passage as the corpus has it, and rows with the same text are all named", async () => {
  const question = "Which planet has the most moons, Jupiter or Saturn?";
  const passage = "ＷＨＩＣＨ planet has the\nmost mons -- Jupiter or Saturn";
  const corpus = ["", "nothing here", `😀 Quiz night! ${passage}?? Answers below.`];
  const result = await findContamination({ test: [question, poems[0], question.toLowerCase()], corpus });
  expect(result.rows).toEqual([0, 2]);
  expect(result.matches[0]).toMatchObject({ text: question, passage, document: 2, start: 15, edits: 1 });
  expect(resultBundle(result)["text/plain"]).toMatch(/3 道题中，有 2 道.*most mons/s);
  const none = await findContamination({ test: [question], corpus: "" });
  expect(resultBundle(none)["text/plain"]).toContain("有 0 道");
});

test("the closest of several passages is the evidence, however late an exact copy comes", async () => {
  const random = createRandom(0);
  const corpus = [...range(200).map(() => disguise(poems[0], 2, random)), poems[0]];
  expect((await findContamination({ test: [poems[0]], corpus })).matches).toMatchObject([
    { document: 200, edits: 0 },
  ]);
});

test("a copy is found anywhere in a long document: at its ends, and where two stretches meet", async () => {
  const place = fc.oneof(fc.constantFrom(0, 70_000), fc.integer({ min: 2 ** 16 - 130, max: 2 ** 16 + 10 }));
  const property = fc.asyncProperty(place, fc.nat(3), fc.nat(1000), async (before, edits, seed) => {
    const copy = disguise(poems[0], edits, createRandom(seed));
    const corpus = "的".repeat(before) + copy + "的".repeat(70_000 - before);
    const { matches } = await findContamination({ test: [poems[0]], corpus });
    expect(matches).toHaveLength(1);
    expect(matches[0].edits).toBeLessThanOrEqual(edits);
    expect(Math.abs(matches[0].start - before)).toBeLessThanOrEqual(edits);
  });
  await fc.assert(property, { seed: 0, numRuns: 40 });
});

test("half of a text, or a text across two documents, is no copy", async () => {
  const corpus = [poems[0].slice(0, 26), poems[0].slice(26)];
  expect((await findContamination({ test: [poems[0]], corpus })).rows).toEqual([]);
});

test("of the questions on one passage, only the one that leaked is found", async () => {
  const test = ["作者借兰桂表达了什么志向？", "第三联里的林栖者指的是谁？", "末句用了哪一种修辞的手法？"].map(
    (q) => poems[1] + q,
  );
  expect((await findContamination({ test, corpus: test[1] })).rows).toEqual([1]);
});

test("a neighbour that differs by a stock phrase is doubtful, and one that differs by a typo is a copy", async () => {
  const review = (dish, word) => `昨天晚上和朋友一起去吃了${dish}，味道真是${word}，下次有机会再说吧`;
  const others = ["火锅", "烤鸭", "饺子", "面条"].flatMap((dish) =>
    ["不错", "一般"].map((word) => review(dish, word)),
  );
  const test = [review("火锅", "很好")];
  const neighbour = await findContamination({ test, corpus: others });
  expect([neighbour.rows, neighbour.doubtful.map(({ row }) => row)]).toEqual([[], [0]]);
  const copy = test[0].replace("朋友", "盆有");
  expect((await findContamination({ test, corpus: [...others, copy] })).matches).toMatchObject([
    { passage: copy },
  ]);
});

test("a short text is not searched for, and a fairly short one must be exact", async () => {
  const warnings = collectWarnings();
  const test = [
    "What is 2 + 2?",
    "床前明月光",
    "",
    "What is the capital of Austria?",
    "Who wrote the Tale of Two Cities?",
  ];
  const corpus = `${test[0]} ${test[1]} What is the capital of Australia? ${test[4]}`;
  expect(await findContamination({ test, corpus })).toMatchObject({ rows: [4], tooShort: [0, 1, 2] });
  expect(warnings).toEqual([expect.stringContaining("3 of 5 test texts are too short")]);
});

test("it reports progress, and an interrupt stops it inside a single document", async () => {
  hurryClock(100);
  const search = findContamination({ test: [poems[0]], corpus: poems[1].repeat(50_000) });
  const stopped = expect(search).rejects.toThrow("stop");
  while (!kernel.reports.some((report) => report?.fraction > 0)) await new Promise(setImmediate);
  kernel.cell.abort(new Error("stop"));
  await stopped;
  expect(Math.max(...kernel.reports.map((report) => report?.fraction ?? 0))).toBeLessThan(0.5);
});

test.each([
  [{ test: "one question", corpus: ["x"] }, "Use an array of one or more texts"],
  [{ test: [poems[0]], corpus: [] }, "corpus is []"],
  [{ test: [poems[0], null], corpus: ["x"] }, "test[1] is null"],
  [{ test: ["x".repeat(10_001)], corpus: ["x"] }, "limit of 10,000 letters"],
  [{ test: [poems[0]], train: ["x"] }, 'there is no option "train"'],
])("bad input %# is refused with its cause", async (options, message) => {
  await expect(findContamination(options)).rejects.toThrow(message);
});
