/** Finds a student's answers in the notebook that they handed in. */
import type { Exercise } from "../../lesson/exercises";
import type { Lesson } from "../../lesson/lesson";
import { isUntouched, marksOf, parseWritten, textIn } from "../../lesson/marks";
import type { Cell, Notebook } from "../../lesson/notebook";

const LONGEST_ANSWER = 100_000;

export interface Answers {
  /** False if it is not this lesson's homework, or cannot be read. */
  isMarkable: boolean;
  /** For the instructor's table, and so in Chinese. */
  notes: string[];
  /** The code of each exercise that was answered. */
  answers: Map<Exercise, string>;
  written: Map<Exercise, string>;
}

export const noAnswers = (...notes: string[]): Answers => ({
  isMarkable: false,
  notes,
  answers: new Map(),
  written: new Map(),
});

/** The cells that may be the answer with this id. One that was cut and pasted has a new id, but keeps its marks. */
function findAnswer({ cells }: Notebook, id: string): Cell[] {
  const marked = cells.filter(
    ({ metadata }) => marksOf(metadata).answer === id && !marksOf(metadata).isCheck,
  );
  return [...new Set([...cells.filter((cell) => cell.id === id), ...marked])];
}

export function readAnswers(notebook: Notebook, lesson: Lesson): Answers {
  const found = noAnswers();
  const { notes } = found;
  for (const exercise of lesson.homework) {
    const { name, id, answer, writtenBelow } = exercise;
    const text = textIn(notebook, id);
    found.isMarkable ||= text !== "";
    if (writtenBelow && parseWritten(text)) found.written.set(exercise, parseWritten(text));
    else if (writtenBelow) notes.push(`${name}：没有文字回答`);
    if (!answer) continue;

    const cells = findAnswer(notebook, answer.id);
    found.isMarkable ||= cells.length > 0;
    const answered = cells.filter(
      ({ source, metadata }) =>
        !isUntouched(source, answer.source) && !isUntouched(source, marksOf(metadata).base),
    );
    if (cells.length === 0) notes.push(`${name}：找不到答题格`);
    else if (answered.length === 0) notes.push(`${name}：未作答`);
    else if (answered[0].source.length > LONGEST_ANSWER)
      notes.push(`${name}：答案超过 ${LONGEST_ANSWER} 个字符，没有运行`);
    else found.answers.set(exercise, answered[0].source);
    if (new Set(answered.map(({ source }) => source)).size > 1) {
      notes.push(`${name}：答题格被复制或拆成了 ${answered.length} 格，只批改了其中一格，请复核`);
    }
  }
  return found;
}
