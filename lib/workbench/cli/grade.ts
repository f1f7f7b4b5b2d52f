import type { Command } from "commander";
import type { GradeOptions } from "../homework/grade/grade";
import { say } from "../system/report.mjs";
import { parseSeconds } from "./seconds";

const DEFAULT_SECONDS = 20;

export function register(program: Command): void {
  program
    .command("grade")
    .description("mark a folder or a zip of students' notebooks against a lesson's checks")
    .argument("<lesson>", "your own .ipynb, with its solutions and checks")
    .argument("<dir|zip>", "the submissions; folders and zips within are read too")
    .option("--roster <file>", "the registrar's list of the class, as .xlsx or CSV")
    .option("--marks <files...>", "the marks that were downloaded from the page for marking by hand")
    .option("--show-hidden", "show students what the hidden checks hold, in their feedback")
    .option(
      "--out <file>",
      "the CSV file; the feedback pages and the summary go beside it (default: DIR-成绩.csv)",
    )
    .option(
      "--timeout <seconds>",
      "the processor time for one answer or check",
      parseSeconds,
      DEFAULT_SECONDS,
    )
    .action(async (lesson: string, place: string, options: GradeOptions) => {
      const [{ grade }, { handTallyOf, notesOf, tallyOf }] = await Promise.all([
        import("../homework/grade/grade.js"),
        import("../homework/grade/results.js"),
      ]);
      const { results, csv, summary, feedback, byHand } = await grade(lesson, place, options, say);
      const noted = results.rows.filter((row) => notesOf(row).length > 0).length;
      console.log(`${tallyOf(results)}表中 ${noted} 行有备注。`);
      console.log([handTallyOf(results), csv, summary, feedback, byHand].filter(Boolean).join("\n"));
    });
}
