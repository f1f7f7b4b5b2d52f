import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";

/** What `body` returns in a new process on wasm, with the built library as `lib`. */
function inNewProcess(body: string): unknown {
  const script = `(async (lib) => { ${body} })(require("./dist")).then((value) => console.log(JSON.stringify(value)))`;
  const env = { ...process.env, EVALBOOK_BACKEND: "wasm" };
  return JSON.parse(execFileSync(process.execPath, ["-e", script], { cwd: packageRoot, env }).toString());
}

test("a frame does not load tfjs, and can still be made from a tensor", () => {
  const found = inNewProcess(`
    new lib.DataFrame([{ a: 1 }]);
    const isLoaded = "_tfengine" in globalThis;
    return [isLoaded, new lib.DataFrame((await lib.loadTf()).tensor([[1, 2]])).values];`);
  expect(found).toEqual([false, [[1, 2]]]);
});

test("gather on wasm agrees with tfjs's plain backend, in its answers and its refusals", () => {
  const [wasm, plain] = inNewProcess(`
    const tf = await lib.loadTf();
    const cases = [[[2, 0, 2]], [1], [[[0, 1], [2, 2]]], [[]], [[1, 0], 1], [[3]], [[-1]]];
    const answers = () => cases.map((args) => {
      try {
        const picked = tf.range(0, 16).reshape([4, 2, 2]).slice(1).gather(...args);
        return [picked.shape, picked.arraySync()];
      } catch (error) {
        return error.message;
      }
    });
    const onWasm = answers();
    await tf.setBackend("cpu");
    return [onWasm, answers()];`) as unknown[][];
  expect(wasm).toEqual(plain);
  expect(wasm[1]).toEqual([
    [2, 2],
    [
      [8, 9],
      [10, 11],
    ],
  ]);
});
