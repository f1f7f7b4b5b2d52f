import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, afterAll, expect, test } from "vitest";
import { prepareCourse } from "../../../lib/workbench/setup/prepare";
import { temporaryFolder } from "../../support/notebooks";
import { Session } from "./session";

const course = path.join(temporaryFolder(), "course");
const kernel = new Session();
const IMPORT = 'import * as lib from "../lib"; import { edited, loadTf } from "../lib";';
const edit = (...lines: string[]) => writeFileSync(path.join(course, "lib/edited.ts"), lines.join("\n"));

beforeAll(async () => {
  await prepareCourse(course);
  await kernel.start({ cwd: path.join(course, "notebooks") });
}, 600_000);
afterAll(() => kernel.client?.close());

test("in a working copy, rerunning the import picks up an edit of lib/", { timeout: 600_000 }, async () => {
  await kernel.run('import * as lib from "../lib";', "const tf = await lib.loadTf(), kept = tf.scalar(3);");

  edit("export function edited(): string {", "  return 'first';", "}");
  appendFileSync(path.join(course, "lib/index.ts"), 'export { edited } from "./edited";\n');
  expect(await kernel.valueAfter(IMPORT, "const viaCell = () => edited(); edited().length")).toBe("5");

  edit(
    "export function edited(fail = false): number {",
    "",
    "  if (fail) throw new Error('no');",
    "  return 2;",
    "}",
  );
  expect((await kernel.run(IMPORT)).outputs).toEqual([]);
  expect(await kernel.valueAfter("[viaCell(), edited().toFixed(1)]")).toBe("[ 2, '2.0' ]");
  expect((await kernel.attempt("edited(true)")).error).toContain(
    "lib/edited.ts:3, in edited\n> 3 |   if (fail)",
  );
  expect(await kernel.valueAfter('import { edited as same } from "evalbook"; same === edited')).toBe("true");

  const again = await kernel.run(
    "[(await loadTf()) === tf, kept.arraySync(), (await lib.logisticRegression().fit(lib.loadIris())).classes.length]",
  );
  expect([again.value, again.stderr]).toEqual(["[ true, 3, 3 ]", ""]);
});

test("an edit of tokenize changes a cross-validation of English texts", { timeout: 600_000 }, async () => {
  const SCORE = `
    const X = lib.range(20).map((i) => (i % 2 ? "good" : "not good")), y = X.map((_, i) => i % 2);
    (await lib.crossValidate(lib.pipeline(lib.ngramFeaturizer(), lib.logisticRegression()), { X, y })).mean`;
  expect(await kernel.valueAfter(IMPORT, SCORE)).toBe("1");

  const file = path.join(course, "lib/features/ngram-featurizer.ts");
  writeFileSync(file, readFileSync(file, "utf8").replace("toHalfWidth(text)", '$&.replace("not", "")'));
  expect(await kernel.valueAfter(IMPORT, SCORE)).toBe("0.5");
});

test(
  "a compile error is shown in the notebook, and the last good build keeps working",
  { timeout: 600_000 },
  async () => {
    edit(readFileSync(path.join(course, "lib/edited.ts"), "utf8").replace("return 2", "return 'two'"));
    const { stderr } = await kernel.run(IMPORT);
    expect(stderr).toMatch(/last good build\.\n.*edited\.ts\(4,\d+\).*not assignable/);
    expect(await kernel.valueAfter("edited()")).toBe("2");
  },
);
