/** The statements of left-out cells that the kept ones rest on, by the rehearsal that live slides use. */
import ts from "typescript";
import { namesIn, namesSetBy } from "../cell/code";
import { rehearse } from "../handout/slides/page/needs/plan";
import { TooTangled } from "../handout/slides/page/needs/things";
import { statementsIn } from "../handout/worker/exercise/statements";
import type { LessonCell } from "../lesson/lesson";
import type { CodeCell } from "../lesson/notebook";
import type { Outline } from "./outline";

/** A top-level statement, as it was written: the kernel checks its types. */
interface Step {
  cell: LessonCell;
  text: string;
  isImport: boolean;
  declares: string[];
  uses: string[];
}

const DRAWS = /\.(random|randint|normal|choice|permutation|seed)\(/;

export function statementsOf(source: string): readonly ts.Statement[] {
  return ts.createSourceFile("cell.ts", source, ts.ScriptTarget.Latest, true).statements;
}

/** In the order in which they take effect. */
function stepsOf(cell: LessonCell): Step[] {
  const isHoisted = (node: ts.Node) => Number(ts.isImportDeclaration(node) || ts.isFunctionDeclaration(node));
  const nodes = cell.type === "code" ? statementsOf(cell.source) : [];
  return nodes
    .toSorted((a, b) => isHoisted(b) - isHoisted(a))
    .map((node) => {
      const text = node.getText().replace(/[^;}]$/, "$&;");
      const uses = [...namesIn(text).free, ...statementsIn(text).flatMap((one) => one.uses)];
      return {
        cell,
        text,
        isImport: ts.isImportDeclaration(node),
        declares: namesSetBy(text).declared,
        uses,
      };
    });
}

/**
 * The rehearsal takes any value that came of a generator to hold it, and so any chart of it to draw from it. A `figure`
 * cell only shows results: its charts and claims change nothing, unless they or their functions name what can change.
 */
function onlyShows({ cell, text }: Step, all: Step[]): boolean {
  if (!cell.tags.has("figure") || !/^(if \(.*\s+)?(plot|table|claim|markdown|quiz)[(`]/.test(text))
    return false;
  const lessons = all.flatMap((step) => statementsIn(step.text));
  const reached = new Set(statementsIn(text));
  for (const { uses } of reached) {
    const named = lessons.filter(({ declares }) => declares.some((name) => uses.includes(name)));
    // What is declared without a call may be another name for a generator.
    for (const one of named)
      if (one.isFixed || one.maker === "createRandom" || !one.code.includes("(")) reached.add(one);
  }
  return [...reached].every(
    ({ maker, alters, code }) => maker !== "createRandom" && alters.length === 0 && !DRAWS.test(code),
  );
}

/** For each step, the steps that made or changed what it reads: in the teacher's edition, and then in the students'. */
function flowOf(all: Step[]): [step: Step, restsOn: Step[]][][] {
  return [all, all.filter(({ cell }) => !cell.hiddenAs)].map((steps) => {
    try {
      return rehearse(
        steps.map(({ text }) => text),
        () => true,
      ).map(({ cell, restsOn }) => [
        steps[cell],
        restsOn.map((one) => steps[one.cell]).filter((one) => !one.isImport && one !== steps[cell]),
      ]);
    } catch (error) {
      if (!(error instanceof TooTangled)) throw error;
      return steps.map((step, i) => [step, steps.slice(0, i).filter(({ cell }) => !cell.role)]);
    }
  });
}

function cellsOf(steps: Step[], isVeiled: boolean): CodeCell[] {
  const groups: Step[][] = [];
  for (const step of steps) {
    const others = groups.at(-1)?.filter(({ cell }) => cell !== step.cell) ?? [];
    const clashes = ({ cell, declares, uses }: Step) =>
      !cell.hiddenAs !== !step.cell.hiddenAs ||
      step.declares.some((name) => [...declares, ...uses].includes(name));
    if (groups.length === 0) groups.push([]);
    if (others.some(clashes)) groups.push(groups.at(-1)!.splice(others.length));
    groups.at(-1)!.push(step);
  }
  return groups.map((group) => ({
    cell_type: "code",
    id: `${group[0].cell.id}-needed`,
    source: ["// 后面要用到的准备工作，照常运行即可", ...group.map(({ text }) => text)].join("\n"),
    metadata: {
      tags: [
        "figure",
        "groundwork",
        ...(group[0].cell.hiddenAs ? ["teacher"] : []),
        ...(isVeiled ? ["veiled"] : []),
      ],
      slideshow: { slide_type: "skip" },
      jupyter: { outputs_hidden: true },
    },
    execution_count: 1,
    outputs: [],
  }));
}

/** The folded cells that must run above each of `kept`, for it to give what it gives in the full lesson. */
export function groundworkFor(
  outline: Outline,
  kept: LessonCell[],
  refuse: (problem: string) => void,
): Map<LessonCell, CodeCell[]> {
  const { cells, isRunnable } = outline.lesson;
  const isCode = ({ type }: LessonCell) => type === "code";
  const code = kept.filter(isCode);
  if (!isRunnable || cells.filter(isCode).every((cell, i) => cell === code[i])) return new Map();
  const steps = cells.flatMap(stepsOf);
  const all = steps.filter((step) => code.includes(step.cell) || !onlyShows(step, steps));
  const own = (cell: LessonCell) => all.filter((step) => step.cell === cell);
  const flows = flowOf(all);
  const nameOf = (cell: LessonCell) =>
    (outline.exerciseOf(cell) ?? outline.sectionOf(cell))?.name ?? "其余部分";

  /** A name must be declared even where the code that has it never runs, and a type's too. */
  function declarationOf(name: string, user: Step): Step | undefined {
    const isInReach = ({ cell }: Step) =>
      cells.indexOf(cell) <= cells.indexOf(user.cell) && (user.cell.hiddenAs || !cell.hiddenAs);
    const some = all.filter((step) => step.declares.includes(name) && isInReach(step));
    if (!some.at(-1)?.isImport) return some.at(-1);
    const imports = some.filter(({ isImport }) => isImport);
    return (
      imports.find(({ cell }) => code.includes(cell) && code.indexOf(cell) <= code.indexOf(user.cell)) ??
      imports[0]
    );
  }

  /** Whether a cell, or its exercise, names only its own things and the library's, as a quiz does. */
  function standsAlone(cell: LessonCell): boolean {
    const group = outline.exerciseOf(cell)?.cells ?? [cell];
    const isOwn = (name: string, user: Step) => {
      const from = declarationOf(name, user);
      if (!from)
        return (
          name in globalThis &&
          !all.some(({ text }) => statementsIn(text).some(({ assigns }) => assigns.includes(name)))
        );
      return from.isImport
        ? statementsIn(from.text).every(({ isLibrarys }) => isLibrarys)
        : group.includes(from.cell);
    };
    return group
      .flatMap(own)
      .every((step) => statementsIn(step.text).every(({ uses }) => uses.every((name) => isOwn(name, step))));
  }

  const [ran, added] = [new Set<Step>(), new Set<Step>()];
  for (const cell of code) {
    const [waiting, flow] = [own(cell), standsAlone(cell) ? [] : flows.flat()];
    for (const step of waiting) ran.add(step);
    for (const step of waiting) {
      const needs = flow.flatMap(([one, restsOn]) => (one === step ? restsOn : []));
      for (const need of [...needs, ...step.uses.flatMap((name) => declarationOf(name, step) ?? [])]) {
        if (ran.has(need)) continue;
        if (!need.isImport && ["exercise", "solution"].includes(need.cell.role ?? "")) {
          refuse(`${nameOf(cell)}要用到${nameOf(need.cell)}的答案。请把后者选上并排在前面，或者去掉前者。`);
          continue;
        }
        [ran, added].forEach((set) => set.add(need));
        waiting.push(need);
      }
    }
  }

  // Each runs as late as it can without passing kept code that came after it, and never inside an exercise.
  const above = new Map<LessonCell, Step[]>();
  for (const step of all.filter((one) => added.has(one))) {
    const next = code.find((cell) => cells.indexOf(cell) > cells.indexOf(step.cell))!;
    const exercise = outline.exerciseOf(next);
    const place = exercise && exercise !== outline.exerciseOf(step.cell) ? exercise.head : next;
    above.set(place, [...(above.get(place) ?? []), step]);
  }

  if (code.some((cell, i) => cells.indexOf(cell) < cells.indexOf(code[i - 1]))) {
    const now = flowOf(kept.flatMap((cell) => [...(above.get(cell) ?? []), ...own(cell)]));
    const restsAsBefore = ([step, restsOn]: [Step, Step[]], edition: number) => {
      const before = flows[edition].flatMap(([one, some]) => (one === step ? some : []));
      return new Set(restsOn).size === new Set(before).size && restsOn.every((one) => before.includes(one));
    };
    const [changed] = now.flatMap((flow, edition) => flow.filter((one) => !restsAsBefore(one, edition)));
    if (changed)
      refuse(
        `不能这样调换顺序：${nameOf(changed[0].cell)}和别处共用变量或随机数，换了顺序，它的结果会变。请按原来的先后排列。`,
      );
  }
  const isVeiled = (cell: LessonCell) =>
    [cell, kept[kept.indexOf(cell) - 1]].every((one) => one?.tags.has("veiled"));
  return new Map([...above].map(([cell, steps]) => [cell, cellsOf(steps, isVeiled(cell))]));
}
