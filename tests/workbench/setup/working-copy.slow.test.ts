import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { build } from "../../../lib/workbench/build/build.mjs";
import { writeJson, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { start, succeed, useTempDirs } from "../../support/commands";
import { fakeInstall, LESSON, notebookOf, snapshotOf } from "../../support/package";

const tempDir = useTempDirs();
const env = { EVALBOOK_BACKEND: "wasm", EVALBOOK_HOME: "" };

let project: string;
let root: string;
let evalbook: string[];
let course: string;

const read = (file: string) => readFileSync(path.join(course, file), "utf8");
const write = (file: string, text: string) => writeWhole(path.join(course, file), text);
const update = () => succeed([...evalbook, "setup", course, "--copy-only"], { cwd: project, env });
const attempt = (...args: string[]) => start([...evalbook, ...args], { cwd: course, env }).ended;
const answer = async () =>
  (await succeed([process.execPath, "-p", `"" + require("./lib").answer`], { cwd: course })).trim();

beforeAll(async () => {
  project = tempDir();
  writeJson(path.join(project, "package.json"), { type: "module" });
  ({ root, evalbook } = fakeInstall(project, { tiny: true }));
  for (const name of ["01-edited", "02-untouched", "03-deleted", "04-retired"]) {
    writeJson(path.join(root, `notebooks/${name}.ipynb`), notebookOf("1"));
  }
  course = path.join(project, "evalbook-course");
  await succeed([...evalbook, "setup", "--copy-only", "--edition", "teacher"], { cwd: project, env });
});

describe("a working copy", () => {
  test("has the lessons, the data and the library's sources, and runs without writing to the package", async () => {
    const before = snapshotOf(root);
    expect(readdirSync(path.join(course, "lib"))).toEqual(["core", "index.ts", "package.json"]);
    expect(existsSync(path.join(course, "data/iris.json"))).toBe(true);
    write("lib/index.ts", "export const answer: number = 42;\n");
    writeJson(
      path.join(course, "notebooks/mine.ipynb"),
      notebookOf(`import { answer } from "../lib"; answer * 1000`),
    );
    await succeed([...evalbook, "run", "evalbook-course/notebooks/mine.ipynb"], { cwd: project, env });
    expect(read("notebooks/mine.ipynb")).toContain("42000");
    expect(snapshotOf(root)).toEqual(before);
  });

  test("takes a later version's files, but never over what was edited or deleted", async () => {
    write("notebooks/01-edited.ipynb", "mine");
    rmSync(path.join(course, "notebooks/03-deleted.ipynb"));
    rmSync(path.join(root, "notebooks/04-retired.ipynb"));
    for (const name of ["01-edited", "02-untouched", "03-deleted", "05-new"]) {
      writeFileSync(path.join(root, `notebooks/${name}.ipynb`), "later");
    }
    writeFileSync(path.join(root, "lib/index.ts"), "export const answer: number = 0;\n");

    expect((await update()).match(/Kept your \S+/g)).toEqual([
      "Kept your notebooks/01-edited.ipynb.",
      "Kept your lib/index.ts.",
    ]);
    expect(await update()).not.toContain("Kept");
    const names = readdirSync(path.join(course, "notebooks")).filter((name) => /^0[1-9]/.test(name));
    expect(names.map((name) => [name, read(`notebooks/${name}`)])).toEqual([
      ["01-edited.ipynb", "mine"],
      ["02-untouched.ipynb", "later"],
      ["05-new.ipynb", "later"],
    ]);
    expect(await answer()).toBe("42");
  });

  test("loses no edit when its record is damaged", async () => {
    write(".evalbook-copy.json", "{");
    await update();
    expect(read("notebooks/01-edited.ipynb")).toBe("mine");
  });

  test("gets an original back by the lesson's number, and keeps each edited one", async () => {
    for (const text of ["first", "second"]) {
      write("notebooks/01-edited.ipynb", text);
      expect((await attempt("restore", "1")).output).toContain("Yours is now edited");
      expect(read("notebooks/01-edited.ipynb")).toBe("later");
    }
    const kept = readdirSync(path.join(course, "edited")).map((name) => read(`edited/${name}`));
    expect(kept.sort()).toEqual(["first", "second"]);
    expect((await attempt("restore", "01")).output).toContain("is the original already");
    expect(await attempt("restore", "notebooks/mine.ipynb")).toEqual({
      code: 1,
      output: expect.stringMatching(/^evalbook: .*mine\.ipynb is not one of the course's files.*\n$/),
    });
  });

  test("gets the originals of a whole folder back, and warns against reloading unsaved edits away", async () => {
    write("data/iris.json", "mine");
    rmSync(path.join(course, "data/cars.json"));
    const { output } = await attempt("restore", "data");
    expect(output.match(/(?<=Restored data.)\w+/g)).toEqual(["cars", "iris"]);
    expect(read(/Yours is now (.*)\./.exec(output)![1])).toBe("mine");
    expect(output).toContain("Save As");
  });

  test("is not made over someone's own lib/, in a file, or inside the package", async () => {
    const other = tempDir();
    mkdirSync(path.join(other, "lib"));
    const places = [
      [other, "has a lib of its own"],
      [path.join(course, LESSON), "is a file"],
      [root, "inside evalbook's own files"],
    ];
    for (const [dir, message] of places) {
      expect(await attempt("setup", dir, "--copy-only")).toEqual({
        code: 1,
        output: expect.stringContaining(message),
      });
    }
    expect(readdirSync(other)).toEqual(["lib"]);
  });

  test("still builds after it is moved out of the project", async () => {
    const moved = path.join(tempDir(), "moved");
    renameSync(course, moved);
    course = moved;
    write("lib/index.ts", `import { format } from "d3-format";\nexport const answer = format(",")(43);\n`);
    await update();
    expect(await answer()).toBe("43");
  });
});

describe("the build", () => {
  const rebuild = () => build(course, { quiet: true });

  test("does nothing when nothing has changed", async () => {
    expect(await rebuild()).toEqual({ rebuilt: false, errors: undefined });
  });

  test("shows a compile error until it is put right, and keeps the last good build", async () => {
    write("lib/index.ts", `\nexport const answer: number = "44";\n`);
    const errors = expect.stringContaining("lib/index.ts(2,14): error TS2322");
    expect(await rebuild()).toEqual({ rebuilt: true, errors });
    expect(await rebuild()).toEqual({ rebuilt: false, errors });
    expect(await answer()).toBe("43");
    expect(await attempt("run", LESSON)).toEqual({ code: 1, output: errors });

    write("lib/part.ts", "export const answer = 44;\n");
    write("lib/index.ts", `export * from "./part";\n`);
    expect(await rebuild()).toEqual({ rebuilt: true, errors: undefined });
    expect(await answer()).toBe("44");
  });

  test("tries again after a compiler that was killed, as by Ctrl-C", async () => {
    write("lib/part.ts", "export const answer = 46;\n");
    write("die.cjs", `process.kill(process.pid, "SIGKILL");`);
    vi.stubEnv("NODE_OPTIONS", "--require ./die.cjs");
    const killed = await rebuild().finally(vi.unstubAllEnvs);
    expect(killed.errors).toContain("The compiler did not finish");
    expect(await rebuild()).toEqual({ rebuilt: true, errors: undefined });
    expect(await answer()).toBe("46");
  });

  test("removes the outputs of a deleted source, and replaces a deleted output", async () => {
    rmSync(path.join(course, "lib/part.ts"));
    write("lib/part/index.ts", "export const answer = 45;\n");
    await rebuild();
    expect(readdirSync(path.join(course, "dist")).filter((name) => name.startsWith("part."))).toEqual([]);
    rmSync(path.join(course, "dist/index.js"));
    await rebuild();
    expect(await answer()).toBe("45");
  });
});
