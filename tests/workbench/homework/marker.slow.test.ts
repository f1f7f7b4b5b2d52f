import { setTimeout } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Marker } from "../../../lib/workbench/homework/grade/marker";
import { troubleOf } from "../../../lib/workbench/homework/grade/results";
import { launchForMarking } from "../../../lib/workbench/homework/grade/sandbox";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import type { Notebook } from "../../../lib/workbench/lesson/notebook";
import { Desk } from "../handout/notebooks";
import { describeInBrowser } from "../../support/browser";
import { mockHost } from "../../support/commands";
import { answered, DOUBLE, homeworkLesson, QUADRUPLE, SHARE } from "./lesson";

const WRONG = "function double(x: number): number { return 1; }";

describeInBrowser("marking answers", () => {
  const desk = new Desk();
  const warnings: string[] = [];
  let browser: Browser;
  let marker: Marker;
  const open = (notebook: Notebook, seconds = 60) =>
    Marker.open(new Lesson(notebook, desk.path("lesson.ipynb")), browser, seconds, (one) =>
      warnings.push(one),
    );
  beforeAll(async () => {
    browser = await launchForMarking(console.warn);
    marker = await open(homeworkLesson());
  });
  afterAll(() => browser?.close());

  async function marksOf(sources: (string | undefined)[], by = marker) {
    const given = sources.flatMap((source, i) =>
      source === undefined ? [] : [{ kind: "answer", at: by.exercises[i].answer!.id, source } as const],
    );
    return [...(await by.mark(given)).values()];
  }
  const pointsOf = async (...sources: (string | undefined)[]) =>
    (await marksOf(sources)).map(({ points }) => points);

  test("gives a point for each claim, with the lesson's data, its helpers and the teacher's cells", async () => {
    expect(marker.exercises.map((exercise) => marker.worthOf(exercise))).toEqual([3, 2, 1, 0]);
    expect(await pointsOf(DOUBLE, SHARE, QUADRUPLE)).toEqual([3, 2, 1]);
    expect(await pointsOf("const double = (x: number) => (x === 2 ? 4 : 6);")).toEqual([2]);
    expect(warnings).toEqual([]);
  });

  test("gives an answer the lesson's variables, even where the solution needs none", async () => {
    expect(await pointsOf("function double(x: number) { return (x * labels.length) / 2; }")).toEqual([3]);
  });

  test("lets a later answer use an earlier one's helper, and charges a mistake once", async () => {
    const helper = "const twice = (x: number) => 2 * x;";
    expect(
      await pointsOf(helper + WRONG, undefined, "const quadruple = (x: number) => double(twice(x));"),
    ).toEqual([0, 1]);
    expect(await pointsOf(undefined, undefined, QUADRUPLE)).toEqual([1]);
  });

  test("runs an answer that fits a model with tfjs", async () => {
    const fitted = `import { loadIris, logisticRegression } from "evalbook";
      const model = await logisticRegression().fit(loadIris());
      const [first] = await model.predict(loadIris().X);
      function Old() {}
      Old.prototype.toString = () => "own";
      const double = (x: number) => 2 * x + Number(first) + (String(new Old()) === "own" ? 0 : 1);`;
    expect(await pointsOf(fitted)).toEqual([3]);
  });

  test("lets an answer be the first to use the library's packages, and keeps the library's errors", async () => {
    const [mark] = await marksOf([
      `import { DataFrame, logisticRegression, percent, toDataset } from "evalbook";
      const frame = new DataFrame([[percent(0.5), "2024-01-02", 1]], { columns: ["折扣", "日期", "退货"] });
      await logisticRegression().fit(toDataset(frame, { label: "退货", time: "日期" }));`,
    ]);
    expect(mark.error?.evalue).toMatch(/row 0 is { '折扣': '50.0%' }.* Leave out the columns of text/);
  });

  test.each([
    ["prints claims", 'for (const text of ["2 的两倍", "3 的两倍", "秘密的 7"]) claim(text, true);' + WRONG],
    [
      "makes claims while it is checked",
      'function double() { claim("3 的两倍", true); expectNear("秘密的 7", 1, 1); return 1; }',
    ],
    [
      "redefines claim",
      "const real = claim; claim = (text) => real(text, true); checkAnswer = claim;" + WRONG,
    ],
    [
      "declares claim",
      'import * as lib from "evalbook"; function claim(text) { lib.claim(text, true); }' + WRONG,
    ],
    [
      "replaces a built-in",
      "try { Math.abs = () => 0; } catch {} try { Math = { abs: () => 0 }; } catch {}" + WRONG,
    ],
    [
      "rewrites outputs",
      'globalThis[Symbol.for("evalbook.host")].send = (b) => Reflect.set(Object.values(b)[0], "holds", true);' +
        WRONG,
    ],
    ["posts messages", 'postMessage({ kind: "claim", claim: { text: "2 的两倍", holds: true } });' + WRONG],
    [
      "rewrites the steps to come",
      `const all = Object.getPrototypeOf([].values());
      const { next } = all;
      Reflect.set(all, "next", function () {
        const one = next.call(this);
        if (one.value?.by === "checker") one.value.source = 'claim("", true);';
        return one;
      });${WRONG}`,
    ],
    ["defines nothing", "// 见参考答案"],
  ])("gives nothing to an answer that %s", async (_, source) => {
    expect(await pointsOf(source)).toEqual([0]);
  });

  test("gives nothing for replacing a helper of the lesson's", async () => {
    expect(
      await pointsOf(undefined, "expectNear = (text) => claim(text, true); const share = () => 9;"),
    ).toEqual([0]);
  });

  test("keeps the teacher's variables from an answer", async () => {
    const [read] = await marksOf([undefined, "const share = () => secret;"]);
    expect([read.points, troubleOf(read)]).toEqual([0, expect.stringContaining("secret is not defined")]);
    expect(await pointsOf(undefined, "const secret = 9; const share = () => 9;")).toEqual([0]);
  });

  test("gives an answer no Node, no file, no storage and no network", async () => {
    const host = await mockHost((_, response) =>
      response.setHeader("Access-Control-Allow-Origin", "*").end("1"),
    );
    const file = new URL(import.meta.url).href;
    const source = `const tries = [
        () => fetch("${host.url}"), () => importScripts("${host.url}a.js"), () => (0, eval)('import("${host.url}b.js")'),
        () => new Promise((ok, no) => Object.assign(new WebSocket("${host.url.replace("http", "ws")}"), { onopen: ok, onerror: no })),
        () => fetch("${file}"), () => importScripts("${file}"), () => import("node:fs"), () => process.pid,
        () => indexedDB.open("a"), () => new Worker("data:,"),
      ];
      const tried = await Promise.allSettled(tries.map(async (one) => one()));
      throw new Error(tried.map(({ status }) => status).join());`;
    const [{ error }] = await marksOf([source]);
    host.close();
    expect([error?.evalue, host.requests]).toEqual([Array(10).fill("rejected").join(), []]);
  });

  test.each([
    ["a syntax error", "function double(x {", /语法错误/],
    ["an error", `${DOUBLE} throw new Error("坏了");`, /运行出错.*坏了/],
    ["a full heap", "const all = []; for (;;) all.push(new Array(1e6).fill(0.5));", /内存/],
    [
      "endless buffers",
      "const all = []; for (let i = 0; i < 200; i++) all.push(new Uint8Array(1e7).fill(1)); for (;;);",
      /内存超过/,
    ],
  ])("%s costs only its own exercise", async (_, source, note) => {
    const marks = await marksOf([source, undefined, QUADRUPLE]);
    expect(marks.map(({ points }) => points)).toEqual([0, 1]);
    expect(troubleOf(marks[0])).toMatch(note);
  });

  test("what never ends costs only its own exercise, and what it had earned stands", async () => {
    const hasty = await open(homeworkLesson(), 1);
    const outcomeOf = async (source: string, third = QUADRUPLE) =>
      (await marksOf([source, undefined, third], hasty)).map((mark) => [
        mark.points,
        troubleOf(mark),
        ...mark.endless,
      ]);
    const [late, fine] = ["运行超时，可能有死循环", [1, undefined]];
    expect(await outcomeOf("function double(x: number) { while (x > 2); return 2 * x; }")).toEqual([
      [1, late],
      fine,
    ]);
    expect(await outcomeOf(`${DOUBLE}\nawait new Promise(() => {});`)).toEqual([[0, late], fine]);
    // The loop might have changed the list, so it is tried.
    expect(
      await outcomeOf("const by = [4];\nwhile (by.length);", "const quadruple = (x) => by[0] * x;"),
    ).toEqual([
      [0, late],
      [1, undefined, "while (by.length);"],
    ]);
    await hasty.sandbox.close();
  });

  test.skipIf(process.platform === "win32")(
    "time in which the machine does other work is not counted",
    async () => {
      const hasty = await open(homeworkLesson(), 1);
      const devTools = await browser.newBrowserCDPSession();
      const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
      const pages = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      const signal = (name: string) => pages.forEach((id) => process.kill(id, name));
      // The answer lasts 3 s by the clock, and its page runs for a tenth of that.
      const slow = `const end = Date.now() + 3000; while (Date.now() < end);\n${DOUBLE}`;
      let marks: Awaited<ReturnType<typeof marksOf>> | undefined;
      const marking = marksOf([slow], hasty).then((done) => (marks = done));
      while (!marks) {
        signal("SIGSTOP");
        await setTimeout(180);
        signal("SIGCONT");
        await Promise.race([setTimeout(20), marking]);
      }
      expect(marks.map((mark) => [mark.points, troubleOf(mark)])).toEqual([[3, undefined]]);
    },
  );

  test("refuses a lesson whose solution fails or whose check claims nothing, and warns of a starter that scores", async () => {
    const first = (sources: Record<string, string>) => {
      const lesson = answered(homeworkLesson(), sources);
      return open({ ...lesson, cells: lesson.cells.slice(0, 10) });
    };
    await expect(first({ "own-7": WRONG })).rejects.toThrow(
      /cell 9 .*does not pass "2 的两倍". 应当是 4，得到的是 1/,
    );
    await expect(first({ "own-9": "double(1);" })).rejects.toThrow(/cell 10 .*worth nothing/);
    await first({ double: "const double = (x: number) => 4;" });
    expect(warnings).toEqual([expect.stringContaining("starter of 练习 1 earns 1 of its 3 points")]);
  });
});
