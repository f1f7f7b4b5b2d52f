import * as fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { listFiles, writeJson, writeWhole } from "../../../lib/workbench/system/files.mjs";
import { isChanged, SAVED_RECORD, saveFiles } from "../../../lib/workbench/system/saving";
import { useTempDirs } from "../../support/commands";

vi.mock("node:fs", { spy: true });
const real = await vi.importActual<typeof fs>("node:fs");
afterEach(() => void vi.resetAllMocks());

const tempDir = useTempDirs();

function desk() {
  const dir = tempDir();
  const at = (name: string) => path.join(dir, name);
  const said: string[] = [];
  const save = (files: Record<string, string>) =>
    saveFiles(new Map(Object.entries(files).map(([name, text]) => [at(name), text])), (m) => said.push(m));
  const contents = () =>
    Object.fromEntries(
      listFiles(dir).map((name) => [
        name.replace(/\.\d{4}-\d\d-\d\d/, ".DAY"),
        fs.readFileSync(at(name), "utf8"),
      ]),
    );
  return { dir, at, said, save, contents };
}

test("an untouched output is replaced silently, also after its folder has moved", () => {
  const { at, said, save, contents } = desk();
  save({ "a/成绩.csv": "1", "a/b.csv": "1" });
  save({ "a/b.csv": "2" });
  fs.renameSync(at("a"), at("c"));
  expect([isChanged(at("c/成绩.csv")), isChanged(at("c/none.csv"))]).toEqual([false, false]);
  save({ "c/成绩.csv": "3", "c/b.csv": "3" });
  expect([contents(), said]).toEqual([{ "c/成绩.csv": "3", "c/b.csv": "3" }, []]);
});

test("each changed version is kept and named, as is a file that we never wrote", () => {
  const { at, said, save, contents } = desk();
  for (const text of ["theirs", "edited"]) {
    writeWhole(at("a.csv"), text);
    expect(isChanged(at("a.csv"))).toBe(true);
    save({ "a.csv": "ours" });
    expect(fs.readFileSync(/kept as (.*)$/.exec(said.at(-1)!)![1], "utf8")).toBe(text);
  }
  expect(contents()).toEqual({
    "a.csv": "ours",
    "edited/a.DAY.csv": "theirs",
    "edited/a.DAY.2.csv": "edited",
  });
});

test.each(["{", "null", '{"version": 1, "files": null}', '{"version": 2}'])(
  "a record that reads %s vouches for nothing",
  (record) => {
    const { at, save, contents } = desk();
    save({ "a.csv": "1" });
    writeWhole(at(SAVED_RECORD), record);
    save({ "a.csv": "2" });
    expect(contents()).toEqual({ "a.csv": "2", "edited/a.DAY.csv": "1" });
  },
);

test("neither a kept copy nor the record brings anything into a students' folder", () => {
  const { at, save, contents } = desk();
  writeJson(at("第一周/1.ipynb"), { metadata: { evalbook_edition: "student" } });
  save({ "第一周/answers.csv": "", "teacher/answers.csv": "" });
  fs.unlinkSync(at("第一周/answers.csv"));
  writeWhole(at("第一周/a.csv"), "机密");
  save({ "第一周/a.csv": "公开" });
  expect(contents()).toMatchObject({ "edited/a.DAY.csv": "机密" });
  expect(fs.readdirSync(at("第一周")).sort()).toEqual([SAVED_RECORD, "1.ipynb", "a.csv"]);
  expect(fs.readFileSync(at(`第一周/${SAVED_RECORD}`), "utf8")).not.toContain("answers");
});

test.each([
  ["writeFileSync", "EFBIG", "another disk"],
  ["writeFileSync", "EACCES", "permissions"],
  ["renameSync", "EBUSY", "Close the program"],
] as const)("when %s fails with %s, all is as before and the error names the file", (call, code, advice) => {
  const { dir, at, said, save, contents } = desk();
  save({ "a.txt": "1", "b.txt": "1", "last.pdf": "1" });
  writeWhole(at("b.txt"), "edited");
  const before = contents();
  let calls = 0;
  vi.mocked(fs[call]).mockImplementation((...args: unknown[]) => {
    if (++calls === 4) throw Object.assign(new Error(`${code}: ${args[0]}`), { code });
    Reflect.apply(real[call], undefined, args);
  });
  expect(() => save({ "a.txt": "2", "b.txt": "2", "new.txt": "2", "last.pdf": "2" })).toThrow(
    new RegExp(`last\\.pdf cannot be written \\(${code}\\).*${advice}`),
  );
  expect([contents(), said, isChanged(at("a.txt"))]).toEqual([before, [], false]);
  expect(fs.readdirSync(dir).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});
