/** A student's code, as a page and `evalbook grade` both hand it to an exercise. */

/** A cell that the student wrote or changed. */
export interface WorkCell {
  /** An answer cell, another of the lesson's cells, or one of their own. */
  kind: "answer" | "edited" | "added";
  /** The id of the lesson's code cell that it is, or follows. */
  at: string;
  source: string;
}

/** An exercise with an answer cell, by the ids of its cells. */
export interface Task {
  answer: string;
  checks: string[];
  /** The names that the instructor's code takes from the answer. */
  asks: string[];
}

/** Whether a cell declares what an exercise asks for. It goes by the text, since the cell may not parse. */
export function declaresAsked({ source }: WorkCell, { asks }: Task): boolean {
  const heads = source.matchAll(
    /^(?:export +)?(?:(?:async +)?function[ *]+|(?:const|let|var|class) +)([^\s(<:={;,]+)/gm,
  );
  return Array.from(heads).some(([, name]) => asks.includes(name));
}

/** The cell that answers an exercise: the answer cell, unless the student wrote it again in a cell below. */
export function answerIn<Cell extends WorkCell>(work: Cell[], task: Task): Cell | undefined {
  const own = work.filter(({ kind, at }) => kind !== "edited" && at === task.answer);
  const underChecks = work.filter(({ kind, at }) => kind === "added" && task.checks.includes(at));
  const lastToDeclare = (cells: Cell[]) => cells.filter((cell) => declaresAsked(cell, task)).pop();
  // Where no name is asked for, any code will do.
  const written = own.find(({ kind }) => kind === "answer" || task.asks.length === 0);
  return lastToDeclare(own) ?? written ?? lastToDeclare(underChecks);
}
