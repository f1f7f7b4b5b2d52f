import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { temporaryFolder } from "../../support/notebooks";
import { describeHabits } from "./habits";
import { useKernel } from "./session";

const kernel = useKernel({ cwd: path.join(packageRoot, "notebooks") });
beforeAll(async () => {
  await kernel.run(
    'import { crossValidate, decisionTree, kFold, loadIris } from "../lib";',
    "const iris = loadIris();",
  );
});

const gates = temporaryFolder();

/** Lets a test decide when a cell's code goes on: `isOpen` is an expression for the cell. */
function gate(name: string) {
  const file = path.join(gates, name);
  return {
    isOpen: `require("node:fs").existsSync(${JSON.stringify(file)})`,
    open: () => writeFileSync(file, ""),
  };
}

test("an assignment to a parameter points to the parameters, and one to another constant does not", async () => {
  await kernel.client.execute("const K = 10;", { tags: ["Parameters"] });
  await kernel.run("const other = 1;");
  for (const code of ["K = 5", "K += 1", "for (K = 2; K < 5; K++);"])
    expect((await kernel.attempt(code)).error).toContain("K 是参数。请到标着“参数”的那一格");
  expect((await kernel.attempt("other = 5")).error).not.toContain("参数");
});

describe("an error is a Jupyter error that points at its line", () => {
  test("a type error", async () => {
    const { reply, error, stderr } = await kernel.attempt("// 注释", "", "const n: number = 'a';");
    expect(reply).toMatchObject({ status: "error", ename: "TypeScriptError" });
    expect(error).toContain(`Cell [${reply.execution_count}], line 3\n  2 | \n> 3 | const n: number = 'a';`);
    expect(stderr).toBe("");
  });

  test.each([
    ["an unclosed bracket", ["const a = 1;", "if (a) {"], "'}' expected", 2],
    [
      "an await in a plain function",
      ["", "function f() { await 1 }"],
      "only allowed within async functions",
      2,
    ],
    [
      "a throw after types and comments",
      ["interface I {", "  a: 1;", "}", "/* a", " b */", "throw new RangeError('x');"],
      "RangeError: x",
      6,
    ],
    [
      "a fault in a call of several lines",
      ["const o: any = {};", "Math.max(", "  await 1,", "  o.a.b,", ");"],
      "TypeError: Cannot read",
      4,
    ],
    ["a thrown text", ["await 1;", "throw '坏了';"], "Error: 坏了", 2],
    ["a rejection without an error", ["", "await Promise.reject({ code: 7 });"], "{ code: 7 }", 2],
    [
      "a failure inside Node",
      ['import { readFile } from "node:fs/promises";', "await readFile('no such file');"],
      "ENOENT",
      2,
    ],
    ["endless recursion", ["", "const deep = (): number => deep() + 1;", "deep();"], "Maximum call stack", 2],
  ])("%s", async (_, lines, message, line) => {
    const { error } = await kernel.attempt(...lines);
    expect(error).toContain(message);
    expect(error).toContain(`> ${line} | ${lines[line - 1]}`);
    expect(error).not.toMatch(/node:internal|workbench|tslab|evalbook/);
    expect(error!.split("\n").length).toBeLessThan(12);
  });

  test("a function from an earlier cell is shown in that cell", async () => {
    const first = await kernel.run(
      "",
      "async function check() {",
      "  await null;",
      "  throw new Error('late');",
      "}",
    );
    const { error, reply } = await kernel.attempt("await check();");
    expect(error).toContain(`Cell [${reply.execution_count}], line 1\n> 1 | await check();`);
    expect(error).toContain(`Cell [${first.reply.execution_count}], line 4, in check`);
  });

  test("the library's lines are those of lib/*.ts", async () => {
    const { error } = await kernel.attempt(
      "",
      "await crossValidate(decisionTree(), iris, { cv: kFold({ nSplits: 500 }) });",
    );
    expect(error).toMatch(/^InputError: kFold: nSplits is 500[^]*line 2\n/);
    const [, file, line, text] = [...error!.matchAll(/^(lib\/\S+\.ts):(\d+).*\n> \d+ \| (.*)/gm)].at(-1)!;
    expect(text).toContain("throw new InputError");
    expect(readFileSync(path.join(packageRoot, file), "utf8").split(/\r?\n/)[Number(line) - 1]).toBe(text);
    expect(error).not.toMatch(/dist|\.js\b/);
  });

  test("a fault of a file is told in Chinese, with the code for each answer and no traceback", async () => {
    const { error } = await kernel.attempt(
      'import { DataError } from "evalbook";',
      'const question = { option: "header", text: "列名在哪一行？", choices: [{ label: "第 2 行", value: 2 }] };',
      'throw new DataError("readTable", "no header", "找不到列名。", question);',
    );
    expect(error).toBe("数据有误：找不到列名。\n列名在哪一行？第 2 行：{ header: 2 }。");
  });

  test("a missing name is reported once, with what to do", async () => {
    const { error } = await kernel.attempt("notYet + notYet;");
    expect(error!.match(/Cannot find name/g)).toHaveLength(1);
    expect(error).toContain("run that cell first");
  });
});

describe("a common slip gets one line of Chinese", () => {
  test.each([
    ["const a = 1；", "“；”是全角符号"],
    ["Math.max(1，2)", "改成 ,"],
    ["console.log(“你好”)", '改成 "'],
    ["# 注释", "以 // 开头"],
    ["print(1)", "console.log"],
    ["leaveOneOut()", 'import { leaveOneOut } from "evalbook"'],
    ["scores.length", "请先运行那一格"],
    ["const m = decisionTree().fit(iris); m.predict(iris.X)", "是不是漏了 await？"],
    ["const t = decisionTree(); await t.fit(iris); t.predict(iris.X)", "提示：fit 不改变学习器"],
    ["const u: any = decisionTree(); u.predict(iris.X)", "把学习器当成了模型"],
    ["[1].map(() => await 1)", "写上 async"],
  ])("%s", async (source, hint) => {
    const { error } = await kernel.attempt(source);
    expect(error!.match(/^提示：.*/gm)).toEqual([expect.stringContaining(hint)]);
  });

  test("a parameter out of range shows no code", async () => {
    const { error } = await kernel.attempt(
      'import { checkParameter } from "../lib";',
      "checkParameter({ K: 1 }, { min: 2 });",
    );
    expect(error).toBe("参数有误: K 现在是 1，它应当是不小于 2 的数。请改正后重新运行。");
  });
});

describeHabits(kernel);

test("a table's columns go to metrics, tests and charts without a cast", async () => {
  const { error } = await kernel.attempt(
    'import * as lib from "evalbook";',
    "const marks = new lib.DataFrame({ a: [0, 1, 0, 1], b: [1, 1, 0, 0] });",
    'const [a, b] = [marks.column("a").values, marks.column("b").values];',
    'lib.accuracy(marks.column("a").values, marks.column("b").values);',
    "[lib.f1(a, b), lib.r2(a, b), lib.rocAuc(a, b), lib.confusionMatrix(a, b), lib.mean(a)];",
    "lib.pairedTTest(a, b);",
    'lib.histogram({ title: "", series: [{ values: a }] });',
    'lib.lineChart({ title: "", series: [{ x: a, y: b }] });',
    "await lib.decisionTree().fit({ X: marks.values, y: a });",
  );
  expect(error).toBeUndefined();
});

describe("an error that nothing catches", () => {
  test("an unhandled rejection fails its cell", async () => {
    const { reply, error } = await kernel.attempt(
      "const ran = true;",
      "void Promise.reject(new Error('lost'));",
    );
    expect(reply.status).toBe("error");
    expect(error).toMatch(/^Error: lost\n.*`await` missing[^]*> 2 \|/);
    expect(await kernel.valueAfter("ran")).toBe("true");
  });

  test("one in a timer ends the cell that waits for it", async () => {
    const { error } = await kernel.attempt(
      "await new Promise(() => {",
      "  setTimeout(() => JSON.parse('{'), 1);",
      "});",
    );
    expect(error).toMatch(/^SyntaxError[^]*> 2 \|/);
  });

  test("one that comes after its cell has ended is shown there, and the kernel goes on", async () => {
    const ended = gate("ended");
    const late = kernel.next(({ header }) => header.msg_type === "error");
    const { published } = await kernel.run(
      `void setInterval(() => { if (${ended.isOpen}) throw new Error('again') }, 1);`,
    );
    ended.open();
    expect(await late).toMatchObject({
      content: { evalue: "again" },
      parent: { msg_id: published[0].parent.msg_id },
    });
    // Timers fire in order, so the interval would have its turn before this one.
    expect(await kernel.valueAfter("await new Promise((done) => setTimeout(done, 5, 'quiet'))")).toBe(
      "'quiet'",
    );
  });

  test("one that comes while the next cell is on its way does not stop that cell", async () => {
    const [ended, onItsWay] = [gate("first ended"), gate("next on its way")];
    const busy = kernel.next(({ content }) => String(content.text).includes("busy"));
    await kernel.run(
      "void setInterval(() => {",
      `  if (!${ended.isOpen}) return;`,
      "  console.log('busy');",
      `  while (!${onItsWay.isOpen});`,
      "  throw new Error('late');",
      "}, 1);",
    );
    ended.open();
    await busy;
    void kernel.next(({ header }) => header.msg_type === "execute_input").then(onItsWay.open);
    const { reply, value } = await kernel.attempt("6 * 7");
    expect([reply.status, value]).toEqual(["ok", "42"]);
  });
});

describe("a forgotten await is named", () => {
  const call = "crossValidate(decisionTree(), iris)";
  test.each([
    ["reading a member", `${call}.mean`],
    ["destructuring", `const { scores } = ${call};`],
    ["arithmetic", "Promise.resolve(1) * 2"],
    ["an argument", "Math.abs(Promise.resolve(1))"],
    ["a loop", "for (const x of Promise.resolve([1])) x;"],
    ["the last value", call],
    ["a dropped call", `${call};\nconst after = 1;`],
    ["a template", "const text = `${Promise.resolve(1)}`;"],
    ["a condition", "if (Promise.resolve(false)) console.log('yes');"],
  ])("%s", async (_, code) => {
    const { error, stderr } = await kernel.attempt(code);
    expect(error ?? stderr).toContain("Is an `await` missing?");
  });

  test("and promises that are waited for draw no warning", async () => {
    const { stderr } = await kernel.run(
      "const all = [1].map(async (x) => x);",
      "all[0].then(() => {});",
      "await Promise.all(all);",
      "0",
    );
    expect(stderr).toBe("");
  });
});

test("an error aborts the cells queued behind it, but not one sent afterwards", async () => {
  const send = (code: string) => kernel.client.request("execute_request", { code });
  const queued = await Promise.all(["throw new Error('first')", "console.log('second')"].map(send));
  expect(queued.map(({ reply }) => reply.status)).toEqual(["error", "aborted"]);
  expect(queued[1].published).toEqual([]);
  expect((await send("1")).reply.status).toBe("ok");
});
