/** The instructor's cells and the student's, as one list of what could run. */
import type { Task, WorkCell } from "../../../lesson/work";
import type { Owner, Sheet } from "./protocol";
import type { Statement } from "./names";
import { statementsIn } from "./statements";

/** One statement, or else a whole cell: the answer, or one of its checks. */
export interface Piece {
  by: Owner;
  /** The place of its cell. */
  row: number;
  source: string;
  statements: Statement[];
  /** The id of the lesson's cell, if it runs whole. */
  cell?: string;
  /** Set in another exercise's checks and in solutions, which lend their names and do nothing else. */
  onlyDeclares?: boolean;
}

export interface Pieces {
  /** In the order of the notebook. */
  all: Piece[];
  answer: Piece;
  /** They are not among `all`: their names are the checks' alone. */
  visible: Piece[];
  hidden: Piece[];
  /** The names that the instructor's code takes from the student's, each from its starter's row on. */
  asked: [name: string, row: number][];
}

const namesIn = (source: string): string[] => statementsIn(source).flatMap(({ declares }) => declares);

export function piecesOf({ cells, tasks }: Sheet, task: Task, work: WorkCell[], answered: WorkCell): Pieces {
  const pieces: Omit<Pieces, "answer"> = { all: [], visible: [], hidden: [], asked: [] };
  const lessons = cells.flatMap(({ role, source }) => (role ? [] : namesIn(source)));
  const asks = tasks.flatMap((one) => one.asks);
  let row = 0;
  const whole = (by: Owner, source: string, cell: string): Piece => {
    return { by, row, source, statements: statementsIn(source), cell };
  };
  function add(by: Owner, source: string, keeps?: (statement: Statement) => unknown, onlyDeclares?: boolean) {
    const kept = statementsIn(source).filter((statement) => !keeps || keeps(statement));
    pieces.all.push(...kept.map((statement) => ({ by, row, source, statements: [statement], onlyDeclares })));
    row++;
  }
  const avoids = (names: string[]) => (statement: Statement) =>
    !statement.declares.some((name) => names.includes(name));

  for (const { id, source, role, isHidden } of cells) {
    const here = work.filter((cell) => (cell === answered ? task.answer : cell.at) === id);
    if (task.checks.includes(id)) pieces[isHidden ? "hidden" : "visible"].push(whole("checker", source, id));
    if (role === "exercise") {
      add("lesson", source, ({ imported }) => imported);
      for (const name of tasks.find(({ answer }) => answer === id)?.asks ?? [])
        pieces.asked.push([name, row]);
      if (!here.some(({ kind }) => kind === "answer")) add("student", source, ({ imported }) => !imported);
    } else if (role === "solution") add("checker", source, avoids(asks), true);
    else add(isHidden ? "checker" : "lesson", source, undefined, role === "check");

    for (const cell of here) {
      if (cell === answered) {
        pieces.all.push(whole("student", cell.source, task.answer));
        row++;
      } else if (cell.kind !== "edited") add("student", cell.source);
      // Of a cell of the lesson's, only the names that are new are the student's.
      else add("student", cell.source, avoids([...lessons, ...namesIn(source)]));
    }
  }
  return { ...pieces, answer: pieces.all.find(({ cell }) => cell)! };
}
