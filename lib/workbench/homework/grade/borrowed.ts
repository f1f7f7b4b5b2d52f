/** Notices an answer that has the library do what the question asks the student to write. */
import type { Exercise } from "../../lesson/exercises";
import type { Task } from "../../lesson/work";

const ASKS_FOR_OWN =
  /(自己|自行|手动|亲手|从头|从零)(动手|来)?(实现|写|编写)|请手写|不(要|能|得|许|准)?(直接)?(调用|使用|用).{0,4}库/;

/** An answer with a loop of its own uses these along the way. */
const EVERYDAY = ["range", "sum", "mean", "std", "createRandom", "subset", "claim", "table", "markdown"];

/** Those of an answer's `imports` that it was asked to write, or that neither its starter nor its solution names. */
export function borrowedBy(
  { cells, solutions }: Exercise,
  { asks }: Task,
  answer: string,
  imports: string[],
): string[] {
  if (!cells.some(({ source }) => ASKS_FOR_OWN.test(source))) return [];
  const code = [...cells, ...solutions].filter(({ type }) => type === "code");
  const given = new Set(code.flatMap(({ source }) => source.match(/[\w$]+/g) ?? []));
  const hasLoop = /\b(for|while) *\(|\.(map|flatMap|filter|reduce|forEach)\(/.test(answer);
  return imports.filter(
    (name) => asks.includes(name) || (!given.has(name) && !(hasLoop && EVERYDAY.includes(name))),
  );
}
