// Run by Windows' Node in a built course. Works in a kernel as a class would, and prints what happened as JSON.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";

const { KernelClient } = createRequire(import.meta.url)("../../dist/workbench/kernel/client/client.js");
const kernel = await KernelClient.start({ cwd: path.resolve("notebooks") });

/** @param {string} code @returns {Promise<string | undefined>} The cell's last value, or its traceback. */
async function run(code) {
  const { reply, published } = await kernel.execute(code);
  if (reply.status === "error") return stripVTControlCharacters(reply.traceback.join("\n"));
  return published.find(({ header }) => header.msg_type === "execute_result")?.content.data["text/plain"];
}

kernel.listeners.add(({ content }) => content.text === "interrupt me\n" && kernel.interrupt());

const OWN_MODULE = "notebooks/我的 工具.ts";
const IMPORT = 'import { answer, fail } from "./我的 工具"; answer';
/** @param {number} answer */
const writeModule = (answer) =>
  writeFileSync(
    OWN_MODULE,
    `export const answer = ${answer};\r\nexport function fail() {\r\n  throw new Error("坏了");\r\n}\r\n`,
  );

const seen = {};
seen.library = await run(
  'import { kFold, loadIris } from "../lib"; [...kFold({ nSplits: 3 }).split(loadIris())].length',
);
seen.typeError = await run('kFold({ nSplits: "3" })');
writeModule(1);
seen.module = await run(IMPORT);
writeModule(22);
seen.editedModule = await run(IMPORT);
seen.thrown = await run("fail()");
seen.loop = await run('console.log("interrupt me"); for (;;);');
seen.regex = await run('console.log("interrupt me"); /(a+)+$/.test("a".repeat(99) + "b")');
seen.afterwards = await run("answer + 1");
await kernel.close();
seen.exitCode = kernel.process.exitCode;
console.log(JSON.stringify(seen));
