import { statSync } from "node:fs";
import path from "node:path";
import { type Command, Option } from "commander";
import type { ExportOptions } from "../handout/export/export";
import { DEFAULT_TIMEOUT_SECONDS } from "../kernel/client/execute";
import { findCourse, listNotebooks } from "../system/course";
import { say } from "../system/report.mjs";

/** A path as short as it can be written from here. */
function shortPath(file: string): string {
  const relative = path.relative(".", file);
  return relative.startsWith("..") ? file : relative;
}

export function register(program: Command): void {
  program
    .command("export")
    .description("write notebooks as offline handouts, for students and for teachers")
    .argument("[notebooks...]", "the .ipynb files (default: all lessons and tools)")
    .option("--course <file>", "export the lessons of a course file, or of a ready unit by its name")
    .option("--out <dir>", "where to write <edition>/<name>.<format> (default: the course's handouts folder)")
    .addOption(new Option("--edition <edition>", "this edition only").choices(["student", "teacher"]))
    .addOption(
      new Option("--format <format>", "pages, a folder for a web host, notebooks or PowerPoint slides")
        .choices(["html", "site", "ipynb", "pptx"])
        .default("html"),
    )
    .option("--no-run", "keep the stored outputs, and run nothing")
    .option("--static", "leave the runtime out: the pages can be read, but not run or edited")
    .option("--with-data", "pack your own tables too, every row of them; otherwise they stay out")
    .option("--pdf", "also print each handout as an A4 PDF")
    .option("--timeout <seconds>", "the limit for one cell", Number, DEFAULT_TIMEOUT_SECONDS)
    .action(async (named: string[], { course, ...options }: Partial<ExportOptions> & { course?: string }) => {
      const { exportHandouts } = await import("../handout/export/export.js");
      if (course !== undefined && named.length > 0)
        throw new Error("用了 --course，导出哪些课就由课程文件决定，请不要再写笔记本的名字。");
      const unit = course === undefined ? undefined : (await import("../course/read.js")).readCourse(course);
      const files = unit ?? (named.length > 0 ? named : listNotebooks().map(shortPath));
      const out = options.out ?? shortPath(path.resolve(findCourse() ?? ".", "handouts", unit?.name ?? ""));
      const warn = (problem: string) => say(`Warning: ${problem}`);
      const written = await exportHandouts(files, { ...options, out }, warn, say);
      for (const file of written) {
        const { size } = statSync(file);
        console.log(
          `${file} (${size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`})`,
        );
      }
    });
}
