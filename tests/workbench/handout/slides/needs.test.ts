import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { createRandom, range } from "../../../../lib";
import { neededByLast } from "../../../../lib/workbench/handout/slides/page/needs/plan";

const IMPORT = 'import { createRandom, mean } from "evalbook";';

/** The value of the last of some statements, as JSON. */
function valueOf(statements: string[]): string {
  const code = statements.filter((one) => !one.startsWith("import")).join(";\n");
  return JSON.stringify(runInNewContext(code, { createRandom, mean: (values: number[]) => values.length }));
}

const neededFor = (cells: string[]) => neededByLast(cells).map(({ code }) => code);

const SET_UP = `${IMPORT}
  const a = [3, 1, 2], b = [5], nested = { rows: [[1], [2]], total: 0 }, seen = new Map(), log = [];
  const random = createRandom(1), other = createRandom(2), alias = a, box = { b };
  let n = 0, chosen = b;
  function bump() { n++; }
  function append(list, value) { list.push(value); }
  const draw = () => random.random();
  const counter = (() => { let count = 0; return () => ++count; })();
  class Tally { sum = 0; add(x) { this.sum += x; } get twice() { return 2 * this.sum; } }
  const tally = new Tally();
  function* naturals() { for (let i = 0; ; i++) yield i + n; }
  const numbers = naturals();`;

const CHANGES = [
  ...["a.push(n)", "alias.reverse()", "a.sort((x, y) => x - y)", "box.b.push(a.length)", "b[0] += a[0]"],
  ...["bump()", "a.forEach(bump)", "n = n * 2 + 1", "[n] = b", "({ total: n } = nested)", "chosen = a"],
  ...["chosen.push(7)", "append(b, n)", "append(nested.rows[0], 4)", "nested.rows.push(b)", "box.b = a"],
  ...["for (const row of nested.rows) row.push(0)", "nested.rows.map((row) => row.pop())"],
  ...["nested.rows.at(-1).push(9)", "nested.rows.find(Boolean).push(8)", "nested.total ||= a[1]"],
  ...["Object.assign(nested, { total: n })", "Object.values(box)[0].push(6)", "delete nested.total"],
  ...["seen.set(n, b)", "seen.get(n)?.push(1)", "for (const list of seen.values()) list.push(2)"],
  ...["draw()", "log.push(draw())", "random.shuffle(a)", "other.random()", "counter()", "numbers.next()"],
  ...["tally.add(n)", "log.push(tally.twice)", "[a, b].flatMap((list) => [list])[1].push(3)"],
  ...["[...nested.rows][0].push(5)", "append.call(null, a, 1)", "(n > 1 ? a : b).push(n)", "mean(a)"],
  ...[
    "globalThis.loose = n",
    "log.push(String.raw`${draw()}`)",
    "[b].reduce((last, list) => list, a).push(2)",
  ],
];
const RESULTS = [
  ...["a", "b", "n", "nested", "[...seen]", "log", "box", "chosen", "draw()", "other.random()", "counter()"],
  ...["tally.twice", "numbers.next().value", "typeof loose"],
];

test("the statements that a cell needs give it the value that all cells give it", () => {
  const random = createRandom(0);
  for (let trial = 0; trial < 300; trial++) {
    const changes = range(10).map(() => CHANGES[Math.floor(CHANGES.length * random.random())]);
    const result = RESULTS[Math.floor(RESULTS.length * random.random())];
    const cells = [SET_UP, ...changes, result];
    const whole = valueOf([SET_UP.replace(IMPORT, ""), ...changes, result]);
    expect(valueOf(neededFor(cells)), cells.slice(1).join("\n")).toBe(whole);
  }
});

test("an experiment that only reads the same data is left out, and so is its parameter", () => {
  const needed = neededByLast([
    `${IMPORT} import { checkParameter } from "evalbook";`,
    "const K = 3, REPEATS = 100;",
    "checkParameter({ K }, { min: 2 }); checkParameter({ REPEATS }, { min: 1 });",
    "const data = [1, 2, 3], means = []; for (let i = 0; i < REPEATS; i++) means.push(mean(data));",
    "mean(data.slice(K))",
  ]);
  expect(needed.flatMap(({ declares, isGuard }) => (isGuard ? [] : declares))).toEqual(["mean", "K", "data"]);
  expect(needed.filter(({ cell }) => cell === 2)).toMatchObject([
    { code: "checkParameter({ K }, { min: 2 });", isGuard: true },
  ]);
});

test("each link of a chain of calls is followed once", () => {
  const cells = ["const a = [1];", "const unused = 2;", `a${".slice()".repeat(60)}`];
  expect(neededByLast(cells).map(({ cell }) => cell)).toEqual([0, 2]);
});

test("code that is too tangled to follow needs every statement", () => {
  const functions = range(400).map((i) => `(x) => String(x, all, ${i})`);
  const cells = ["const unused = 2;", `const all = [${functions}];`, "String(all)"];
  expect(neededByLast(cells).map(({ cell }) => cell)).toEqual([0, 1, 2]);
  expect(neededFor([...cells, "String(1)"])).toEqual(["String(1)"]);
});
