/** A working copy whose lib/ was edited meets a version in which files have moved. */
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { start, succeed, useTempDirs } from "../../support/commands";
import { fakeInstall } from "../../support/package";

const tempDir = useTempDirs();
const env = { EVALBOOK_BACKEND: "wasm", EVALBOOK_HOME: "" };

const FIRST = {
  "index.ts": 'export * from "./old/index";\nexport * from "./shown";\nexport * from "./stays";\n',
  "old/index.ts": 'export * from "./one";\n',
  "old/one.ts": "export const one = 1;\n",
  "shown.ts": 'import { one } from "./old/one";\nexport const shown = one;\n',
  "stays.ts": "export const stays = 1;\n",
  "helper.ts": "export const helper = 1;\n",
};
const SECOND = {
  "index.ts": 'export * from "./new/one";\nexport * from "./shown";\nexport * from "./stays";\n',
  "new/one.ts": "export const one = 2;\n",
  "shown.ts": 'import { helper } from "./helper";\nexport const shown = 2 * helper;\n',
  "stays.ts": FIRST["stays.ts"],
  "helper.ts": FIRST["helper.ts"],
};

let root: string;
let evalbook: string[];
beforeAll(() => ({ root, evalbook } = fakeInstall(tempDir(), { tiny: true })));

function put(course: string, files: Record<string, string | undefined>) {
  for (const [name, text] of Object.entries(files)) {
    if (text === undefined) rmSync(path.join(course, "lib", name), { force: true });
    else writeWhole(path.join(course, "lib", name), text);
  }
}

function release(files: Record<string, string>) {
  put(root, Object.fromEntries(Object.keys({ ...FIRST, ...SECOND }).map((name) => [name, files[name]])));
}

async function editedCopy(edits: Record<string, string | undefined>) {
  const course = tempDir();
  const command = [...evalbook, "setup", course, "--copy-only", "--edition", "teacher"];
  release(FIRST);
  await succeed(command, { env });
  put(course, edits);
  release(SECOND);
  const exported = async () =>
    JSON.parse(await succeed([process.execPath, "-p", 'JSON.stringify(require("./lib"))'], { cwd: course }));
  const edited = path.join(course, "edited");
  const kept = () => readdirSync(edited).map((name) => readFileSync(path.join(edited, name), "utf8"));
  return { course, command, exported, kept };
}

test("what has moved is kept in edited/, and the user's own exports go on working, after an interruption too", async () => {
  const edits = {
    "old/one.ts": "export const one = 100;\n",
    "old/index.ts": `${FIRST["old/index.ts"]}export { beside } from "./beside";\n`,
    "old/beside.ts": 'import { one } from "./one";\nexport const beside = 10 * one;\n',
    "index.ts": `${FIRST["index.ts"]}export * from "./mine";\n`,
    "mine.ts": 'import { one } from "./old/one";\nexport const mine = 100 * one; // 我的\n',
  };
  const { course, command, exported, kept } = await editedCopy({
    ...edits,
    "stays.ts": "export const stays = 7;\n",
  });
  const die = path.join(course, "die.cjs");
  writeWhole(die, 'if (/compiler/.test(process.argv[1])) process.kill(process.pid, "SIGKILL");');
  const { code, output } = await start(command, { env: { ...env, NODE_OPTIONS: `--require "${die}"` } })
    .ended;
  expect(code).toBe(1);
  expect(output).toMatch(
    /Your lib\/old\/one.ts .* kept as .*edited.*This version has it in lib\/new\/one.ts/,
  );

  await succeed(command, { env });
  expect(await exported()).toEqual({ one: 2, shown: 2, stays: 7, beside: 20, mine: 200 });
  expect(kept().sort()).toEqual(Object.values(edits).sort());
  expect(await succeed(command, { env })).toMatch(/^The course is ready.*\n$/);
});

test("an edit, an own file or a deletion that does not compile with the new version gives way, and no other", async () => {
  const inTheWay = {
    "shown.ts": `${FIRST["shown.ts"]}// mine\n`,
    "broken.ts": 'import { one } from "./old/index";\nexport const broken = one;\n',
    "index.ts": `${FIRST["index.ts"]}export * from "./broken";\nexport * from "./sound";\n`,
  };
  const { course, command, exported, kept } = await editedCopy({
    ...inTheWay,
    "helper.ts": undefined,
    "sound.ts": "export const sound = 3;\n",
  });
  expect(await succeed(command, { env })).toContain("Put back lib/helper.ts");
  expect(await exported()).toEqual({ one: 2, shown: 2, stays: 1, sound: 3 });
  expect(kept()).toEqual(expect.arrayContaining(Object.values(inTheWay)));
  expect(["lib/old", "dist/old"].filter((dir) => existsSync(path.join(course, dir)))).toEqual([]);
});
