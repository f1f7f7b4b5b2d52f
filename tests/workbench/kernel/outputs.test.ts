import { beforeAll, describe, expect, test } from "vitest";
import { PROGRESS_MIME } from "../../../lib/core/host";
import type { Message } from "../../../lib/workbench/kernel/wire";
import { temporaryFolder } from "../../support/notebooks";
import { useKernel } from "./session";

// A Jupyter server sets this variable, and the kernel then keeps below that server's rate limit.
const kernel = useKernel({ cwd: temporaryFolder(), env: { JPY_SESSION_NAME: "test.ipynb" } });
beforeAll(async () => {
  await kernel.run('import { DataFrame, kFold, loadIris, markdown, progress, range } from "evalbook";');
});

const isProgress = ({ content }: Message) => PROGRESS_MIME in Object(content.data);

describe("output", () => {
  test("each cell has the next execution count, on its input, its result and its reply", async () => {
    const count = Number((await kernel.attempt("oops")).reply.execution_count) + 1;
    await kernel.client.request("execute_request", { code: "0", silent: true });
    const { reply, published } = await kernel.run("6 * 7");
    expect(reply.execution_count).toBe(count);
    expect(published.map(({ header, content }) => [header.msg_type, content])).toEqual([
      ["execute_input", { code: "6 * 7", execution_count: count }],
      ["execute_result", { data: { "text/plain": "42" }, metadata: {}, execution_count: count }],
    ]);
  });

  test.each([
    ["0", "0"],
    ["null", "null"],
    ["undefined", undefined],
    ["const a = 1;", undefined],
    ["", undefined],
  ])("the last value of %j shows as %s", async (code, value) =>
    expect(await kernel.valueAfter(code)).toBe(value),
  );

  test.each(["new DataFrame([{ 名称: '<b>' }])", "loadIris()"])(
    "the library shows %s as a table",
    async (code) => {
      const { outputs } = await kernel.run(code);
      expect(outputs.at(-1)).toMatchObject({
        output_type: "execute_result",
        data: { "text/html": expect.stringContaining("<table") },
      });
    },
  );

  test("prints, warnings and displays keep their order", async () => {
    const { outputs } = await kernel.run("console.log(1); console.warn(2); markdown('3'); console.log(4); 5");
    const texts = outputs.map((output) =>
      "text" in output ? output.text : "data" in output && output.data["text/plain"],
    );
    expect(texts).toEqual(["1\n", "2\n", "3", "4\n", "5"]);
  });

  test("20,000 lines arrive whole and in order, in few messages", async () => {
    const { stdout, published } = await kernel.run(
      "for (let i = 0; i < 20_000; i++) console.log(`第 ${i} 行`);",
    );
    expect(stdout).toBe(Array.from({ length: 20_000 }, (_, i) => `第 ${i} 行\n`).join(""));
    expect(published.length).toBeLessThan(1000);
  });

  test("a flood stays below the server's limit of 3 MB in three seconds, and no character is split", async () => {
    const { stdout, published } = await kernel.run("console.log('a' + '🌸'.repeat(800_000));");
    expect(stdout === `a${"🌸".repeat(800_000)}\n`).toBe(true);
    const sent = published
      .slice(1)
      .map(({ header, content }) => ({ at: Date.parse(header.date), text: String(content.text) }));
    for (const { at, text } of sent) {
      expect(text).not.toMatch(/\p{Surrogate}/u);
      const window = sent.filter((other) => other.at >= at && other.at <= at + 3000);
      expect(Buffer.byteLength(window.map((other) => other.text).join(""))).toBeLessThan(3e6);
    }
  });

  test("an interrupt does not wait for output that the limit holds back", async () => {
    // The limit lets 1,500 messages through at once, so by "go" the rest are queuing.
    const { stderr } = await kernel.interrupt(
      "for (let i = 0; ; i++) process[i % 2 ? 'stdout' : 'stderr'].write(i === 1800 ? 'go' : '.');",
    );
    expect(stderr).toContain("still on its way when the cell was stopped is left out");
  });

  const firstLines = Array.from({ length: 20 }, (_, i) => `${i}\n`).join("");

  test("endless output is replaced by its beginning while the cell still runs", async () => {
    const cut = kernel.next(({ content }) => String(content.text).includes("输出太多"));
    const { stdout, outputs, published } = await kernel.interrupt(
      "for (let i = 0; ; i++) console.log(i === 100 ? 'go' : i);",
      () => cut.then(() => kernel.client.interrupt()),
    );
    expect(stdout).toBe(firstLines);
    expect(outputs.map((output) => output.output_type)).toEqual(["stream", "stream", "error"]);
    expect(published.flatMap(({ content }) => String(content.text).split("\n")).length).toBeLessThan(26_000);
    expect((await kernel.run("console.log('again')")).stdout).toBe("again\n");
  });

  test("so is a long output that had to be interrupted", async () => {
    const { stdout, stderr } = await kernel.interrupt(
      "for (let i = 0; i < 3000; i++) console.log(i); console.log('go'); for (;;);",
    );
    expect([stdout, stderr]).toEqual([firstLines, expect.stringContaining("输出太多")]);
  });

  test.each([
    ["one long line", "console.log('x'.repeat(3e6));", 2],
    ["displays", "import { display } from 'tslab'; for (let i = 0; i < 600; i++) display.text('a');", 6],
  ])("too much of %s is cut, and the cell runs to its end", async (_, source, count) => {
    const { outputs } = await kernel.run(source);
    expect(outputs).toHaveLength(count);
    expect(JSON.stringify(outputs).length).toBeLessThan(3000);
  });

  test("tslab's own display still works, with updates", async () => {
    const { outputs } = await kernel.run(
      'import { newDisplay } from "tslab";',
      "const one = newDisplay(); one.text('a'); one.text('b');",
    );
    expect(outputs).toMatchObject([{ data: { "text/plain": "b" } }]);
  });
});

describe("progress", () => {
  test("the bar moves during a synchronous loop, goes with an interrupt, and is never an output", async () => {
    const moved = kernel.next(isProgress);
    const { published, outputs } = await kernel.interrupt(
      "console.log('go'); for (const _ of progress(range(1e5), '重复')) for (const end = Date.now() + 5; Date.now() < end; );",
      () => moved.then(() => kernel.client.interrupt()),
    );
    const bars = published.filter(isProgress).map(({ content }) => content.data[PROGRESS_MIME].progress);
    expect(bars[0]).toEqual({ label: "重复", fraction: expect.any(Number), secondsLeft: expect.any(Number) });
    expect(bars.at(-1)).toBeNull();
    expect(outputs.map((output) => output.output_type)).toEqual(["stream", "error"]);
  });

  test("quick work shows none", async () => {
    expect(
      (await kernel.run("for (const _ of progress(range(3), '快'));")).published.filter(isProgress),
    ).toEqual([]);
  });
});

describe("Tab and Shift-Tab", () => {
  /** `|` marks the cursor. */
  async function ask(type: string, text: string) {
    const cursor = { code: text.replace("|", ""), cursor_pos: [...text].indexOf("|") };
    return (await kernel.client.request(type, cursor)).reply;
  }

  test("the kernel says that it is TypeScript", async () => {
    const { reply } = await kernel.client.request("kernel_info_request");
    expect(reply).toMatchObject({
      implementation: "tslab",
      language_info: { codemirror_mode: "typescript" },
    });
  });

  test("completion knows earlier cells, members and options, and counts characters as Jupyter does", async () => {
    await kernel.run("const 鸢尾花 = loadIris();");
    expect(await ask("complete_request", "'🌸'; 鸢尾|")).toMatchObject({
      matches: ["鸢尾花"],
      cursor_start: 5,
      cursor_end: 7,
    });
    expect((await ask("complete_request", "鸢尾花.fea|")).matches).toEqual(["featureNames"]);
    expect((await ask("complete_request", "kFold({ | })")).matches).toEqual([
      "nSplits",
      "randomState",
      "shuffle",
    ]);
  });

  test.each([
    "stratifiedKF|",
    "const cv = await stratifiedkf|",
    "f({ cv: stratifiedKF| })",
    "import { stratifiedKF|",
    "import { mean, stratifiedKF| }",
  ])("%s completes to a name of the library that nothing has imported", async (code) =>
    expect((await ask("complete_request", code)).matches).toEqual(["stratifiedKFold"]),
  );

  test.each([
    "Math.stratifiedKF|",
    "// stratifiedKF|",
    "'stratifiedKF|'",
    "kFold({ stratifiedKF| })",
    'import { stratifiedKF| } from "node:fs"',
  ])("%s does not", async (code) =>
    expect((await ask("complete_request", code)).matches).not.toContain("stratifiedKFold"),
  );

  test.each(["kFo|ld", "kFold|", "kFold(|", "const cv = kFold({ nSplits: 5, | })"])(
    "%s shows docs, example and options",
    async (code) => {
      const { data } = await ask("inspect_request", code);
      expect(data).toEqual({
        "text/plain": expect.stringMatching(
          /kFold\([^]*cross-validation[^]*Example:\n.*kFold[^]*Options:\n {2}nSplits/,
        ),
      });
    },
  );

  test("every public name has an example, also before it is imported", async () => {
    const hasExample = async (code: string) =>
      JSON.stringify((await ask("inspect_request", code)).data).includes("Example:");
    expect(await hasExample("leaveOneOut|")).toBe(true);
    const names = Object.keys(await import("../../../lib/index"));
    await kernel.run(`import { ${names} } from "evalbook";`);
    const without = [];
    for (const name of names) {
      if (!(await hasExample(names.map((other) => (other === name ? `${name}|` : other)).join(";"))))
        without.push(name);
    }
    expect(names.length).toBeGreaterThan(50);
    expect(without).toEqual([]);
  });

  test("an unknown name has no docs", async () => {
    expect(await ask("inspect_request", "nothing|")).toMatchObject({ status: "ok", found: false });
  });

  test("they answer while a cell is busy", async () => {
    await kernel.interrupt("console.log('go'); for (;;);", async () => {
      expect((await ask("complete_request", "loadIr|")).matches).toEqual(["loadIris"]);
      await kernel.client.interrupt();
    });
  });
});
