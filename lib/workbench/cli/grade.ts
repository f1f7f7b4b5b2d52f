import type { Command } from "commander";
import type { GradeOptions } from "../homework/grade/grade";
import type { Lesson } from "../lesson/lesson";
import { say } from "../system/report.mjs";
import { parseSeconds } from "./seconds";

const DEFAULT_SECONDS = 20;

export function register(program: Command): void {
  program
    .command("grade")
    .description("mark a folder or a zip of students' notebooks against a lesson's checks")
    .usage("[options] <lesson> <dir|zip>")
    .argument(
      "<lesson>",
      "your own .ipynb, with its solutions and checks; with --course also its number there",
    )
    .argument("[dir|zip]", "the submissions; folders and zips within are read too")
    .option("--course <file>", "the course file or ready unit by which the lesson was handed out")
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
    .action(
      async (
        first: string,
        second: string | undefined,
        options: GradeOptions & { course?: string },
        command: Command,
      ) => {
        const [given, place] = second === undefined ? [undefined, first] : [first, second];
        let lesson: string | Lesson | undefined = given;
        if (options.course !== undefined) {
          const { lessonToMark, readCourse } = await import("../course/read.js");
          lesson = lessonToMark(readCourse(options.course), given);
        } else if (/^\d+$/.test(given ?? "")) {
          throw new Error(
            `按编号“${given}”批改，要加上导出时用的 --course。导出的是全部课程时，请把编号换成笔记本的路径，如 notebooks/02-k-fold.ipynb。`,
          );
        }
        if (lesson === undefined) return command.error("error: missing required argument 'dir|zip'");
        const [{ grade }, { handTallyOf, notesOf, tallyOf }] = await Promise.all([
          import("../homework/grade/grade.js"),
          import("../homework/grade/results.js"),
        ]);
        const { results, csv, summary, feedback, byHand } = await grade(lesson, place, options, say);
        const noted = results.rows.filter((row) => notesOf(row).length > 0).length;
        console.log(`${tallyOf(results)}表中 ${noted} 行有备注。`);
        console.log([handTallyOf(results), csv, summary, feedback, byHand].filter(Boolean).join("\n"));
      },
    );
}
