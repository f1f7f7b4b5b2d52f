import { beforeAll, describe, expect, test } from "vitest";
import { temporaryFolder } from "../../support/notebooks";
import { useKernel } from "./session";

const kernel = useKernel({ cwd: temporaryFolder() });
beforeAll(async () => {
  await kernel.run(
    'import { bootstrapEstimate, decisionTree, loadIris, loadTf, mean } from "evalbook";',
    'import { setTimeout as nodeSleep } from "node:timers/promises";',
    "let ticks = 0;",
    "const go = () => console.log('go');",
    "const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));",
    "function spin() { for (;;) ticks++ }",
    "const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2));",
    "const tree = decisionTree(), iris = loadIris();",
    "const counted = { fit: (data: typeof iris) => (ticks++, tree.fit(data)) };",
  );
});

/** None of these cells ends by itself. The benchmark measures how long a stop takes. */
async function expectStopped(result: Awaited<ReturnType<typeof kernel.interrupt>>): Promise<void> {
  expect(result.reply).toMatchObject({ status: "error", ename: "Interrupted" });
  // Timers fire in order, so one that was left running has its turn before this one.
  expect(await kernel.valueAfter("ticks = 0; await sleep(80); [ticks, iris.y.length]")).toBe("[ 0, 150 ]");
}

describe("an interrupt stops the cell, keeps the variables and leaves nothing running", () => {
  test.each([
    ["a loop", "go(); while (true) {}"],
    ["a loop after an await", "await sleep(1); go(); do ticks++; while (true);"],
    ["a function from an earlier cell", "await null; go(); spin();"],
    ["a loop in a callback", "await new Promise(() => setTimeout(() => (go(), [1].map(spin))));"],
    ["a loop that catches everything", "go(); for (;;) try { ticks++; await sleep(1) } catch {}"],
    ["a loop of microtasks", "go(); for (;;) { ticks++; await null }"],
    ["an await that never ends", "go(); await new Promise(() => {});"],
    [
      "an endless generator",
      "go(); for await (const _ of (async function* () { for (;;) yield ticks++ })());",
    ],
    [
      "timers",
      "setInterval(() => ticks++, 1); (function again() { ticks++; setImmediate(again) })(); go(); await sleep(1e6);",
    ],
    [
      "a chain of promises",
      "(function again() { ticks++; void nodeSleep(1).then(again) })(); go(); await sleep(1e6);",
    ],
    [
      "work that is not waited for",
      "void (async () => { for (;;) await nodeSleep(++ticks % 2) })(); go(); await sleep(1e6);",
    ],
    [
      "library computations side by side",
      "go(); await Promise.all([1, 2].map(() => bootstrapEstimate(counted, iris, { nSplits: 900_000, task: 'classification' })));",
    ],
    ["endless printing", "for (;;) go();"],
    ["recursion, which has no loop to guard", "go(); fib(99);"],
    ["recursion in a timer", "await new Promise(() => setTimeout(() => (go(), fib(99))));"],
    [
      "synchronous library code",
      "await sleep(1); const wide = Array(1e6).fill(0.5); go(); Array(1e6).fill(wide).map(mean);",
    ],
    ["a runaway regular expression", "go(); /(a+)+$/.test('a'.repeat(99) + '!');"],
  ])("%s", async (_, code) => {
    await expectStopped(await kernel.interrupt(code));
  });

  test.skipIf(process.platform === "win32")("SIGINT does the same as the message", async () => {
    await expectStopped(
      await kernel.interrupt("await null; go(); spin();", () => kernel.client.process.kill("SIGINT")),
    );
  });
});

test("the cell's finally blocks run, its line is shown, and its new variables can be read", async () => {
  const { error, stdout } = await kernel.interrupt(
    "const partial = [];\ntry {\n  for (;;) { partial.push(1); go(); await sleep(1e6) }\n} finally { console.log('tidied') }",
  );
  expect(stdout).toBe("go\ntidied\n");
  expect(error).toMatch(/^Interrupted[^]*> 3 \|/);
  expect(await kernel.valueAfter("partial")).toBe("[ 1 ]");
});

test("cells queued behind the interrupted one do not run", async () => {
  const running = kernel.interrupt("go(); spin();");
  const queued = await kernel.attempt("ticks = -1");
  expect([(await running).reply.status, queued.reply.status]).toEqual(["error", "aborted"]);
});

test("an interrupt with no cell running stops a forgotten timer and harms no later cell", async () => {
  await kernel.run("void setInterval(() => ticks++, 1);");
  await kernel.client.interrupt();
  expect(await kernel.valueAfter("ticks = 0; await sleep(80); ticks")).toBe("0");
});

describe("tensors", () => {
  test("an interrupt while tfjs loads leaves it usable", async () => {
    await kernel.interrupt("go(); await loadTf(); spin();");
    expect(
      await kernel.valueAfter("const tf = await loadTf(); tf.tidy(() => tf.ones([3]).sum().arraySync())"),
    ).toBe("3");
  });

  test.each([
    ["a loop that makes them", "for (let i = 0; ; i++) { tf.ones([2]); if (i === 9) go(); await sleep(1) }"],
    ["tf.tidy, terminated", "tf.tidy(() => { tf.ones([2]); go(); fib(99) });"],
  ])("those of %s are released, but not one that a variable leads to", async (name, code) => {
    const before = Number(await kernel.valueAfter("tf.memory().numTensors"));
    const held = `held${name.length}`;
    await kernel.interrupt(`const ${held} = { list: [tf.scalar(7)] };\n${code}`);
    const after = `[tf.memory().numTensors, ${held}.list[0].arraySync(), tf.engine().state.scopeStack.length]`;
    expect(await kernel.valueAfter(after)).toBe(`[ ${before + 1}, 7, 0 ]`);
  });

  test("those of the library's training are released", async () => {
    await kernel.run(
      'import { logisticRegression } from "evalbook";',
      "await logisticRegression().fit(iris);",
    );
    const before = await kernel.valueAfter("tf.memory().numTensors");
    await kernel.interrupt(
      "go(); await bootstrapEstimate(logisticRegression(), iris, { nSplits: 900_000 });",
    );
    expect(await kernel.valueAfter("tf.memory().numTensors")).toBe(before);
  });
});
