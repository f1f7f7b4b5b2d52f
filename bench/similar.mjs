// The false alarms of "similar answers", and the copies that it finds, in synthetic classes.
//
// bench/similar/ has model-written right answers. Under "=== 练习 1 code" comes a frame, then the ways to fill
// its @, with "---" between them. In a way, ‹a¦b¦c› is a further choice. Each student chooses alone, and takes
// the nth option 1/n as often as the first, so some students arrive at the very same code.
// An "own" way is an unusual one. It goes to at most one student of a class, as each "written" line does.
// The other students choose among the "short" written answers.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { transformSync } from "esbuild";
import ts from "typescript";
import { lib as library } from "./library.mjs";
import { benchDir, printTable } from "./measure.mjs";

const load = createRequire(import.meta.url);
/** @type {typeof import("../lib/display/difference.js")} */
const { findDifference } = load("../dist/display/difference.js");
/** @type {typeof import("../lib/workbench/cell/code.js")} */
const { namesIn, nodesIn } = load("../dist/workbench/cell/code.js");
/** @type {typeof import("../lib/workbench/homework/similar/groups.js")} */
const { similarGroups } = load("../dist/workbench/homework/similar/groups.js");
/** @type {typeof import("../lib/workbench/lesson/lesson.js")} */
const { Lesson } = load("../dist/workbench/lesson/lesson.js");
/** @type {typeof import("../lib/workbench/lesson/json.js")} */
const { parseNotebook } = load("../dist/workbench/lesson/json.js");

const SETS = { "02-k-fold": "fixing the thresholds", "04-bootstrap": "held out" };
/** The answers are to the exercises as this commit has them. */
const RELEASE = "05ab234";
const CLASSES = 100;

/** @typedef {ReturnType<typeof library.createRandom>} Random */
/** @typedef {{ number: string, name: string, answers: Map<any, string>, written: Map<any, string> }} Work */

/** @param {string[]} options @param {Random} random */
function choose(options, random) {
  let left = random.random() * options.reduce((sum, _, i) => sum + 1 / (i + 1), 0);
  return options.find((_, i) => (left -= 1 / (i + 1)) <= 0) ?? options[0];
}

/** @param {string} way @param {Random} random @returns {string} */
function expand(way, random) {
  const next = way.replace(/‹([^‹›]*)›/g, (_, options) => choose(options.split("¦"), random));
  return next === way ? way : expand(next, random);
}

/** @param {string} name */
function readSet(name) {
  const file = `${RELEASE}:notebooks/${name}.ipynb`;
  const json = execFileSync("git", ["show", file], { cwd: benchDir, encoding: "utf8" });
  const lesson = new Lesson(parseNotebook(json, file), file);
  const text = readFileSync(path.join(benchDir, "similar", `${name}.txt`), "utf8");
  const sections = Array.from(
    text.matchAll(/^=== (.+) (\w+)\n([^]*?)(?=^===|$(?![^]))/gm),
    ([, title, kind, body]) => ({
      exercise: lesson.homework.find((exercise) => exercise.name === title),
      kind,
      items: body.trim().split(kind === "written" ? "\n" : "\n---\n"),
    }),
  );
  return { lesson, sections };
}

/** Two in five write at length, and students 4 to 7 go their own way. @param {ReturnType<typeof readSet>} set @param {number} size @param {Random} random */
function classOf({ sections }, size, random) {
  /** @type {Work[]} */
  const works = library
    .range(size)
    .map((i) => ({ number: `${i}`, name: "", answers: new Map(), written: new Map() }));
  for (const { exercise, kind, items } of sections) {
    const lines = random.shuffle([...items]);
    const frame = sections.find((one) => one.exercise === exercise)?.items[0] ?? "";
    works.forEach(({ answers, written }, i) => {
      if (kind === "code")
        answers.set(exercise, frame.replace("@", expand(choose(items.slice(1), random), random)));
      else if (kind === "short") written.set(exercise, choose(items, random));
      else if (kind === "own" && i >= 4 && i < 8) answers.set(exercise, frame.replace("@", lines[i - 4]));
      else if (kind === "written" && i < 0.4 * size) written.set(exercise, lines[i]);
    });
  }
  return works;
}

/** Throws unless each answer passes its exercise's checks. @param {Work[]} works */
async function checkRight(works) {
  const answers = new Map(
    works.flatMap((work) => [...work.answers].map(([exercise, code]) => [code, exercise])),
  );
  for (const [code, { checks }] of answers) {
    /** @param {string} text @param {() => any} compute @param {any} expected */
    const checkAnswer = async (text, compute, { equals, within = 1e-9, between }) => {
      const value = await compute();
      const isRight = between
        ? between[0] <= value && value <= between[1]
        : !findDifference(value, equals, within);
      if (!isRight) throw new Error(`This answer fails "${text}":\n${code}`);
    };
    const sources = checks.map((/** @type {any} */ { source }) => `{${source.replace(/^import .*/gm, "")}}`);
    const program = transformSync(`async function main() {${code}\n${sources.join("\n")}}`, {
      loader: "ts",
    }).code;
    const names = { ...library, checkAnswer, console: { log() {} } };
    await new Function("names", `with (names) {${program}; return main();}`)(names);
  }
}

/** Other names, spacing and comments. @param {string} code */
function disguiseCode(code) {
  const { declared } = namesIn(code);
  let renamed = code;
  for (const node of nodesIn(code).filter(ts.isIdentifier).reverse()) {
    const { parent, text, end } = node;
    const isName = /** @type {any} */ (parent).name === node;
    const isKey = isName && (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent));
    if (!declared.has(text) || isKey || (isName && ts.isFunctionDeclaration(parent))) continue;
    const isShort = ts.isShorthandPropertyAssignment(parent) || ts.isObjectBindingPattern(parent.parent);
    renamed = `${renamed.slice(0, end)}${isShort ? `: ${text}` : ""}_2${renamed.slice(end)}`;
  }
  return renamed.replaceAll("\n", " // 注释\n\n    ").replaceAll("const ", "let  ");
}

/** Other punctuation, an opening, and some words exchanged. @param {string} text */
function disguiseText(text) {
  return `答：我觉得${text.replaceAll("，", ", ").replaceAll("因为", "由于").replaceAll("所以", "因此")}`;
}

/** @type {Record<string, (from: Work, to: Work) => void>} What the second student takes from the first. */
const COPIES = {
  "The whole homework": (from, to) => {
    COPIES["All the code"](from, to);
    COPIES["One longer written answer"](from, to);
  },
  "All the code": (from, to) =>
    from.answers.forEach((code, exercise) => to.answers.set(exercise, disguiseCode(code))),
  "The longest code answer": (from, to) => {
    const [[exercise, code]] = [...from.answers].sort((a, b) => b[1].length - a[1].length);
    to.answers.set(exercise, disguiseCode(code));
  },
  "One longer written answer": (from, to) =>
    from.written.forEach((text, exercise) => to.written.set(exercise, disguiseText(text))),
  // Student 4's.
  "Code with an unusual answer": (from, to) => COPIES["All the code"](from, to),
};

export async function similar() {
  const rows = [
    [
      "Lesson",
      "Class",
      "Classes with a false alarm",
      "Students shown wrongly, a class",
      ...Object.keys(COPIES),
    ],
  ];
  for (const [name, use] of Object.entries(SETS)) {
    const set = readSet(name);
    await checkRight(classOf(set, 500, library.createRandom(0)));
    for (const size of [30, 120]) {
      const shown = [];
      const found = Object.values(COPIES).map(() => 0);
      for (let seed = 1; seed <= CLASSES; seed++) {
        const works = classOf(set, size, library.createRandom(seed));
        shown.push(similarGroups(works, set.lesson).flatMap((group) => group.works).length);
        // Student 0 is copied by the last, 1 by the last but one, and so on.
        const pairs = Object.values(COPIES).map(
          (copy, i) => (copy(works[i], works[size - 1 - i]), [works[i], works[size - 1 - i]]),
        );
        const groups = similarGroups(works, set.lesson);
        pairs.forEach(
          (pair, i) =>
            (found[i] += Number(groups.some((group) => pair.every((work) => group.works.includes(work))))),
        );
      }
      const outOf = (/** @type {number} */ count) => `${count} of ${CLASSES}`;
      rows.push([
        `${name} (${use})`,
        `${size}`,
        outOf(shown.filter(Boolean).length),
        library.mean(shown).toFixed(2),
        ...found.map(outOf),
      ]);
    }
  }
  printTable("Similar answers: false alarms, and copies found", rows);
}
