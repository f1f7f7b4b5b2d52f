import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { type MimeBundle, pointsOf, setHost } from "../../lib/core/host";
import { checkAnswer, type Expected } from "../../lib/display/check-answer";
import { present } from "../../lib/display/present";
import { quiz } from "../../lib/display/quiz";

let sent: MimeBundle[];
let stop: AbortController;
beforeEach(() => {
  [sent, stop] = [[], new AbortController()];
  setHost({ send: (bundle) => sent.push(bundle), progress() {}, signal: stop.signal });
});
afterEach(() => setHost(undefined));

describe("checkAnswer", () => {
  const long = Array.from({ length: 30 }, (_, i) => i);

  test.each<[unknown, Expected]>([
    [0.1 + 0.2, { equals: 0.3 }],
    [-0, { equals: 0 }],
    [0.51, { equals: 0.5, within: 0.02 }],
    [0.6, { between: [0.4, 0.6] }],
    [Float64Array.of(1, 2), { equals: [1, 2] }],
    [{ low: 1, high: [2], more: 3 }, { equals: { low: 1, high: [2] } }],
    [Promise.resolve(false), { equals: false }],
  ])("passes %j", async (value, expected) => {
    const result = await checkAnswer("题", () => value, expected);
    expect([sent.map((bundle) => bundle["text/plain"]), present(result)]).toEqual([["✓ 题"], []]);
  });

  test.each<[unknown, Expected, string]>([
    [3, { equals: 4, hint: "乘法。" }, "应当是 4，得到的是 3。提示：乘法。"],
    ["4", { equals: 4 }, '应当是 4，得到的是 "4"。'],
    [NaN, { equals: 4, within: 1 }, "应当是 4（允许相差 1），得到的是 NaN。"],
    ["0.5", { between: [0, 1] }, '应当在 0 到 1 之间，得到的是 "0.5"。'],
    [undefined, { equals: 1 }, "应当是 1，得到的是 undefined。是不是漏了 return？"],
    [[1, 2, 3], { equals: [1, 2], within: 5 }, "应当是 [1, 2]（允许相差 5），得到的是 [1, 2, 3]。"],
    [[Promise.resolve(1)], { equals: [1] }, "应当是 [1]，得到的是 [一个 Promise（是不是漏了 await？）]。"],
    [{ test: long.with(20, 0) }, { equals: { test: long } }, "结果的 .test[20] 应当是 20，得到的是 0。"],
  ])("says what was expected of %j, and what came", async (value, expected, otherwise) => {
    expect(await checkAnswer("题", () => value, expected)).toEqual({ text: "题", holds: false, otherwise });
    expect(sent[0]["text/plain"]).toBe(`✗ 题（未通过）${otherwise}`);
  });

  test("counts an error as a ✗, but lets an interrupt through", async () => {
    const fail = () => Promise.reject(new RangeError("<太大>"));
    await checkAnswer("题", fail, { equals: 1 });
    expect(sent[0]["text/html"]).toContain("应当是 1，运行时却出了错（RangeError: &lt;太大&gt;）。");
    stop.abort(new Error("stopped"));
    await expect(checkAnswer("题", fail, { equals: 1 })).rejects.toThrow("stopped");
  });

  test("is worth one point, or its own", async () => {
    const worth = (points?: number) => checkAnswer("题", () => 4, { equals: 4, points });
    expect(pointsOf(await Promise.all([undefined, 3, 0].map(worth)))).toBe(4);
    expect(pointsOf(await Promise.all([0.1, 0.2].map(worth)))).toBe(0.3);
    for (const points of [-1, NaN, "2"]) await expect(worth(points as number)).rejects.toThrow("points is");
  });

  test("refuses a check that could not tell right from wrong", async () => {
    await expect(checkAnswer("题", 4 as never, { equals: 4 })).rejects.toThrow("Pass a function");
    await expect(checkAnswer("题", () => 4, {})).rejects.toThrow("either equals or between");
    await expect(checkAnswer("题", () => 4, { between: [2, 1] })).rejects.toThrow("[least, greatest]");
    expect((await checkAnswer("题", () => new Set([2]), { equals: new Set([1]) })).holds).toBe(false);
  });
});

describe("quiz", () => {
  const spec = { question: "a < b？", options: ["<是>", "$不$"], answer: 1, why: ["理由甲", "理由乙"] };

  test("keeps its texts as text, and its plain form gives nothing away", () => {
    quiz(spec);
    quiz({ ...spec, answer: "$不$" });
    expect(sent[0]).toEqual(sent[1]);
    expect(sent[0]["text/plain"]).toBe("a < b？\nA. <是>\nB. $不$");
    expect(sent[0]["text/html"]).toMatch(/&lt;是&gt;.*✗ 不对。.*理由甲.*✓ 对。.*理由乙/);
  });

  test.each([
    [{ answer: 2 }, "index from 0 to 1"],
    [{ answer: "B" }, "or an option's text"],
    [{ why: ["理由"] }, "2 reasons"],
    [{ options: ["是"] }, "2 to 8 texts"],
    [{ question: " " }, "Use a sentence"],
  ])("refuses %j", (change, message) => expect(() => quiz({ ...spec, ...change })).toThrow(message));
});
