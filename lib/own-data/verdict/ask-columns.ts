/** Is this column known at the time of prediction? The table can only show that it looks too good. */
import type { Question } from "../../core/question";
import { checkTargetLeak } from "../audit/checks/target-leak";
import { ID_NAME } from "../audit/column";
import { MAX_LEFT } from "../audit/formulas/arithmetic";
import { quoted } from "../audit/report";
import { ask, type Doubt, type Evidence, wins } from "./evidence";
import { judge } from "./judge";
import type { Suspect } from "./result";

/** Each costs another fit. */
const MAX_RETRIED = 6;

function askKnown(name: string): Question {
  const text = `真正做预测的那一刻，“${name}”的值已经知道了吗？`;
  return { ...ask("known", text, ["已经知道，可以用", true], ["还不知道，不要用", false]), about: name };
}

/** The model's columns that look too good, and why. */
async function findSuspects(evidence: Evidence): Promise<{ columns: string[]; summary: string } | undefined> {
  const { table, audit, choice, said, trial } = evidence;
  const names = choice.kept.map(({ name }) => name);
  // Without a late column, a formula may be gone, or a lesser leak stand out.
  const features = table.features.filter(({ name }) => !said.late.includes(name));
  const leak =
    said.late.length > 0
      ? (await checkTargetLeak({ ...table, features }, { near: audit.copyOf })).finding
      : audit.findings.find(({ kind }) => kind === "target-leak");
  const columns = leak?.columns?.filter((name) => names.includes(name)) ?? [];
  if (leak && columns.length > 0) return { columns, summary: leak.summary };
  if (!trial || !wins(evidence)) return undefined;

  const all = names.filter((name) => name !== table.text?.name);
  if (!audit.checked.includes("target-leak"))
    return { columns: all, summary: `样本太少，没能检查${quoted(all)}有没有泄漏标签。` };
  const [error, baseline] = [trial.guesses, trial.baselines[0].guesses].map(trial.measure.errorOf);
  if (table.task === "classification" || error >= MAX_LEFT * baseline) return undefined;
  return {
    columns: all,
    summary: `模型几乎分毫不差，“${table.label.name}”多半是由${quoted(all)}中的几列算出来的。`,
  };
}

/** Asks about each suspect that has no answer yet, and scores the model without it. */
export async function askAboutSuspects(evidence: Evidence): Promise<{ doubt?: Doubt; suspects: Suspect[] }> {
  const { choice, said, retry } = evidence;
  const found = await findSuspects(evidence);
  if (!found || !retry) return { suspects: [] };
  const suspects: Suspect[] = [];
  for (const name of found.columns.slice(0, MAX_RETRIED)) {
    const { measure, guesses, baselines } = await retry(choice.kept.filter((column) => column.name !== name));
    suspects.push({
      name,
      estimate: measure.valueOf(guesses),
      baseline: measure.valueOf(baselines[0].guesses),
    });
  }
  const questions = found.columns.filter((name) => !said.trusted.includes(name)).map(askKnown);
  return { suspects, doubt: questions.length > 0 ? { finding: found.summary, questions } : undefined };
}

/** Whole numbers that count the rows may yet be a dose or an age. That matters if the model wins only with them. */
export async function askAboutCounts(evidence: Evidence): Promise<Doubt | undefined> {
  const { table, choice, said, retry, options } = evidence;
  const counts = table.features.filter(
    ({ name, role, numbers }) =>
      role === "id" && numbers && !ID_NAME.test(name) && ![...said.trusted, ...said.late].includes(name),
  );
  if (counts.length === 0 || !retry || wins(evidence)) return undefined;
  const { verdict } = await judge(table, await retry([...choice.kept, ...counts]), options.randomState ?? 0);
  if (verdict !== "better") return undefined;
  const names = counts.map(({ name }) => name);
  return {
    finding: `${quoted(names)}像是各行的编号，所以没有用；可是用上它，模型就好于基线。编号能预测标签，多半只是因为各行排过序。`,
    questions: names.map((name) => ({
      ...ask(
        "known",
        `“${name}”是编号，还是有实际含义的量？`,
        ["只是编号，不要用", false],
        ["有实际含义，预测时已经知道", true],
      ),
      about: name,
    })),
  };
}
