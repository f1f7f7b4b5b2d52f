import type { Command } from "commander";
import type { GradeOptions } from "../homework/grade/grade";
import { say } from "../system/report.mjs";
import { parseSeconds } from "./seconds";

const DEFAULT_SECONDS = 20;

export function register(program: Command): void {
  program
    .command("grade")
    .description("mark a folder of students' notebooks against a lesson's checks")
    .argument("<lesson>", "your own .ipynb, with its solutions and checks")
    .argument("<dir>", "the folder of submissions; subfolders are read too")
    .option(
      "--out <file>",
      "the CSV file; the feedback pages and the summary go beside it (default: DIR-成绩.csv)",
    )
    .option("--timeout <seconds>", "the limit for one answer or check", parseSeconds, DEFAULT_SECONDS)
    .action(async (lesson: string, folder: string, options: GradeOptions) => {
      const [{ grade }, { notesOf }] = await Promise.all([
        import("../homework/grade/grade.js"),
        import("../homework/grade/results.js"),
      ]);
      const { results, csv, summary, feedback } = await grade(lesson, folder, options, say);
      const { rows } = results;
      const marked = rows.filter(({ isMarkable }) => isMarkable).length;
      const noted = rows.filter((row) => notesOf(row).length > 0).length;
      console.log(`Marked ${marked} of ${rows.length} notebooks. Rows with a 备注: ${noted}.`);
      console.log([csv, summary, feedback].join("\n"));
    });
}
