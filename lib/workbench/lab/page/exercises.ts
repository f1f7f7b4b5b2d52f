/**
 * While solutions are hidden, an exercise works as in a student's notebook: its solution does not run, and its checks
 * judge what the class sees in the answer cell. The kernel holds a check back by the marks that are sent with it.
 */
import { findExercises } from "../../lesson/exercises";
import type { LessonCell } from "../../lesson/lesson-cell";
import { type Marks, MARKS_VERSION } from "../../lesson/marks";
import { rolesIn, sourceOf } from "./cell-roles";
import { isHidden } from "./covers";
import type { Cell, CodeCellClass, NotebookPanel } from "./jupyterlab";

/** How a cell is to be run: not at all, or with marks. */
type Plan = (cell: Cell) => Marks | "skip" | undefined;

const plans = new WeakMap<object, Plan>();

/** Every way to run a code cell ends in this one function of JupyterLab's. */
export function interceptRuns(CodeCell: CodeCellClass): void {
  const { execute } = CodeCell;
  CodeCell.execute = async (cell, session, metadata) => {
    const marks = plans.get(session)?.(cell);
    if (marks === "skip") return undefined;
    return execute(
      cell,
      session,
      marks ? { ...metadata, evalbook: { version: MARKS_VERSION, ...marks } } : metadata,
    );
  };
}

/** The exercise that a cell is a part of, if that has a solution. */
function exerciseAround(cell: Cell, cells: readonly Cell[]) {
  const read = cells.map(
    (one) =>
      ({ ...rolesIn(one), id: one.model.id, type: one.model.type, source: sourceOf(one) }) as LessonCell,
  );
  const widgetOf = (one: LessonCell): Cell => cells[read.indexOf(one)];
  return findExercises(read)
    .map(({ answer, solutions, checks }) => ({
      answer: answer && widgetOf(answer),
      solutions: solutions.map(widgetOf),
      checks: checks.map(widgetOf),
    }))
    .find(
      ({ answer, solutions, checks }) =>
        solutions.length > 0 && [answer, ...solutions, ...checks].includes(cell),
    );
}

export function judgeWhatIsSeen(
  { content, context, sessionContext }: NotebookPanel,
  isAmongOthers: (cell: Cell) => boolean,
): void {
  /** Each cell's code when the notebook was opened. */
  const starters = new WeakMap<Cell, string>();
  /** For each answer cell, what the kernel has from it: the code that it last ran, or the solution's. */
  const inKernel = new WeakMap<Cell, { source: string; isSolution: boolean }>();
  void context.ready.then(() => content.widgets.forEach((cell) => starters.set(cell, sourceOf(cell))));

  plans.set(sessionContext, (cell) => {
    const { role } = rolesIn(cell);
    if (role === "check") cell.node.dataset.evalbookJudged = "";
    const exercise = role && exerciseAround(cell, content.widgets);
    if (!exercise) return undefined;
    const { answer, solutions, checks } = exercise;
    if (solutions.includes(cell) && isHidden(cell)) return "skip";
    if (!answer) return undefined;
    const [id, last, starter] = [answer.model.id, inKernel.get(answer), starters.get(answer)];
    const isSolution = solutions.includes(cell);
    if (cell === answer || isSolution) {
      // An answer that misspells a name would otherwise be credited with the solution's function of that name.
      if (!isSolution && last?.isSolution && starter)
        sessionContext.session?.kernel?.requestExecute({ code: starter, silent: true });
      inKernel.set(answer, { source: sourceOf(cell), isSolution });
      for (const { node } of checks) delete node.dataset.evalbookJudged;
      // Run among others, a starter is taken for no answer. Run by itself, whatever it holds is checked.
      return { answer: id, base: !isSolution && isAmongOthers(cell) ? starter : undefined };
    }
    if (!solutions.every(isHidden)) return undefined;
    const isCurrent = last?.isSolution === false && last.source === sourceOf(answer);
    return { answer: isCurrent ? id : `${id}, not run`, isCheck: true };
  });
}
