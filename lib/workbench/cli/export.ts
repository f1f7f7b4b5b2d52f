import { type Command, Option } from "commander";
import type { Edition } from "../handout/editions";

export function register(program: Command): void {
  program
    .command("export")
    .description("write notebooks as offline handouts, for students and for teachers")
    .argument("[notebooks...]", "the .ipynb files (default: all lessons)")
    .option("--out <dir>", "the folder to write <edition>/<name>.html in", "handouts")
    .addOption(new Option("--edition <edition>", "only this edition").choices(["student", "teacher"]))
    .option("--no-run", "keep the stored outputs")
    .action(async (files: string[], options: { out: string; edition?: Edition; run: boolean }) => {
      const { exportHandouts } = await import("../handout/export.js");
      const { listLessons } = await import("../setup/course.js");
      await exportHandouts(files.length > 0 ? files : listLessons(), options);
    });
}
