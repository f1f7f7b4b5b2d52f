/** The parts of Jupyter's messaging spec that a notebook seldom shows. clients.slow.test.ts asks Jupyter's own tools. */
import path from "node:path";
import { describe, expect, test } from "vitest";
import { executeNotebook } from "../../../lib/workbench/kernel/client/execute";
import { notebookOf, temporaryFolder } from "../../support/notebooks";
import { useKernel } from "./session";

const cwd = temporaryFolder();
const kernel = useKernel({ cwd });
const execute = (content: object) => kernel.client.request("execute_request", content);

test("the kernel names itself as the sender, and what it publishes has its type as the topic", async () => {
  const [reply, result] = await Promise.all([
    kernel.next(({ header }) => header.msg_type === "execute_reply"),
    kernel.next(({ header }) => header.msg_type === "execute_result"),
    kernel.run("1"),
  ]);
  expect(result.header.session).toBe(reply.header.session);
  expect(reply.header.session).not.toBe(reply.parent.session);
  expect(result.identities.map(String)).toEqual(["execute_result"]);
});

describe("a silent request", () => {
  test("runs, but publishes nothing and is not counted", async () => {
    const { execution_count } = (await kernel.run("import { display } from 'tslab';")).reply;
    const code = "const quiet = 7; console.log(1); console.error(2); display.text('3'); (async () => 4)(); 5";
    expect(await execute({ code, silent: true })).toEqual({
      reply: { status: "ok", execution_count, user_expressions: {}, payload: [] },
      published: [],
    });
    expect(await kernel.run("quiet")).toMatchObject({ value: "7", stdout: "", stderr: "" });
  });

  test("has its error in the reply alone, and the cells behind it still run", async () => {
    const [failed, next] = await Promise.all([
      execute({ code: "throw new RangeError('no')", silent: true }),
      kernel.run("1"),
    ]);
    expect(failed).toMatchObject({ reply: { status: "error", ename: "RangeError" }, published: [] });
    expect(next.value).toBe("1");
  });

  test("leaves an earlier cell its late output", async () => {
    await kernel.run("process.once('SIGUSR2', () => console.log('late'));");
    const cell = kernel.next(({ header }) => header.msg_type === "execute_input");
    await kernel.run("0");
    await execute({ code: "", silent: true });
    const late = kernel.next(({ content }) => content.text === "late\n");
    kernel.client.process.kill("SIGUSR2");
    expect((await late).parent).toEqual((await cell).parent);
  });

  test("can print more than the kernel holds at once", async () => {
    const code = "for (let i = 0; i < 30; i++) console.log('x'.repeat(1e5));";
    expect((await execute({ code, silent: true })).reply.status).toBe("ok");
  });
});

describe("user_expressions", () => {
  const plain = (text: string) => ({ status: "ok", data: { "text/plain": text }, metadata: {} });

  test("are evaluated after the code, each by itself, and show nothing under the cell", async () => {
    const { reply, published } = await execute({
      code: "const size = 6;",
      user_expressions: {
        unknown: "oops",
        thrown: "JSON.parse('{')",
        sum: "size * 7 // a comment",
        object: "{ size }",
        nothing: "console.log(size)",
        awaited: "await Promise.resolve(size)",
      },
    });
    expect(reply.user_expressions).toEqual({
      unknown: expect.objectContaining({ status: "error", evalue: expect.stringContaining("oops") }),
      thrown: expect.objectContaining({ status: "error", ename: "SyntaxError" }),
      sum: plain("42"),
      object: plain("{ size: 6 }"),
      nothing: plain("undefined"),
      awaited: plain("6"),
    });
    expect(published.map(({ header }) => header.msg_type)).toEqual(["execute_input"]);
    expect((await kernel.run("size")).reply.execution_count).toBe(Number(reply.execution_count) + 1);
  });

  test("can be interrupted", async () => {
    const begun = kernel.next(({ content }) => content.text === "go\n");
    const running = execute({
      code: "console.log('go')",
      user_expressions: { endless: "(() => { for (;;); })()" },
    });
    await begun;
    await kernel.client.interrupt();
    expect(JSON.stringify((await running).reply)).toContain("Interrupted");
    expect(await kernel.valueAfter("2")).toBe("2");
  });
});

test.each([
  ["", { status: "complete" }],
  ["const a = <T>(x: T) => x", { status: "complete" }],
  ["  if (a) {", { status: "incomplete", indent: "    " }],
  ["1 +", { status: "incomplete", indent: "" }],
  ["`two\nlines", { status: "incomplete", indent: "" }],
  ["/* a comment", { status: "incomplete", indent: "" }],
  ["'open", { status: "invalid" }],
  ["const = 1", { status: "invalid" }],
  ["if (a) {\n\n", { status: "invalid" }],
])("a console is told that %j is %j", async (code, answer) => {
  expect((await kernel.client.request("is_complete_request", { code })).reply).toEqual(answer);
});

test("a comm that a client opens is closed at once", async () => {
  const closed = kernel.next(({ header }) => header.msg_type === "comm_close");
  // No reply is due, so this waits until the kernel ends.
  kernel.client
    .request("comm_open", { comm_id: "c", target_name: "jupyter.widget", data: {} })
    .catch(() => {});
  expect((await closed).content).toEqual({ comm_id: "c", data: {} });
});

test("a display that a later cell updates is stored as updated", async () => {
  const notebook = notebookOf(
    "import { newDisplay } from 'tslab'; const one = newDisplay(); one.text('a');",
    "one.text('b');",
  );
  const { cells } = await executeNotebook(notebook, { path: path.join(cwd, "a.ipynb") });
  expect(cells).toMatchObject([{ outputs: [{ data: { "text/plain": "b" } }] }, { outputs: [] }]);
});
