/**
 * Marking the final project. An answer shares its worker with its checks, and could read whatever they can. So it
 * runs where there are no labels, and hands its values over as JSON to a second run, which has none of its code.
 */
import path from "node:path";
import { inspect } from "node:util";
import { pack } from "../../handout/export/assets";
import type { Step, Trial } from "../../handout/worker/exercise/protocol";
import type { Setup } from "../../handout/worker/protocol";
import { LABELS, type Term } from "../../lesson/project/orders";
import type { Task } from "../../lesson/work";
import { noAnswers } from "./answers";
import type { Submission } from "./submissions";

type Files = Setup["files"];

export const withoutLabels = (files: Files): Files => files.filter(([file]) => !file.endsWith(LABELS));

/** The same files, with a term's tables in place of the practice ones. */
export function filesOfTerm(files: Files, { tables }: Term): Files {
  return files.map(([file, packed]) => {
    const table = tables.get(path.basename(file));
    return [file, table === undefined ? packed : pack(table)];
  });
}

/** Stands for a cell's id, in the step that `handingOver` adds. */
export const HAND_OVER = "hand over";

/** A trial with one more check, whose only claim is the values that the other checks took from the answer. */
export function handingOver(trial: Trial, { asks }: Task): Trial {
  const used = asks.filter((name) => trial.links.some(([one, , to]) => one === name && to === "checker"));
  const source = `import { claim } from "evalbook";\nclaim(JSON.stringify({ ${used} }), true);`;
  const step: Step = { by: "checker", source, cell: HAND_OVER, declares: [], isInstructors: false };
  return { ...trial, steps: [...trial.steps, step] };
}

/** Code that declares what an answer handed over, and does nothing else. */
export function answerWith({ asks }: Task, json = "{}"): string {
  return `const { ${asks} } = JSON.parse(${JSON.stringify(json)});\n`;
}

/** What an answer handed over, for a person to read: an interval, but not thousands of predictions. */
export function valuesIn(json = "{}"): string {
  const values = Object.entries(json.length < 200 ? JSON.parse(json) : {});
  return values.map(([name, value]) => `交的 ${name} 是 ${inspect(value)}。`).join("");
}

/** Leaves unmarked what was done on other tables than the term's, and throws if that is all there is. */
export function refuseOtherTerms(
  submissions: Submission[],
  { name }: Term,
  secretFile: string,
): Submission[] {
  const markable = submissions.filter(({ isMarkable }) => isMarkable);
  const named = (term?: string) =>
    /^T[\da-f]{8}$/.test(term ?? "") ? ` ${term} 这一套表` : "练习用的表或来历不明的表";
  if (markable.length > 0 && markable.every(({ term }) => term !== name)) {
    throw new Error(
      `没有批改：这些作业用的是${named(markable[0].term)}，而密钥 ${secretFile} 生成的是${named(name)}。` +
        "请把导出那份学生版时的密钥放回这个位置。",
    );
  }
  return submissions.map((one) =>
    one.isMarkable && one.term !== name
      ? { ...one, ...noAnswers(`没有批改：用的是${named(one.term)}，本学期的是${named(name)}`) }
      : one,
  );
}
