import type { Command } from "commander";
import { findCourse } from "../system/course";
import { homeOf } from "../system/paths.mjs";

const MARKS = { ok: "✓", note: "!", problem: "✗" };
const INDENT = 16;

export function register(program: Command): void {
  program
    .command("doctor")
    .description("show what was found, and the fix for what was not; fails if the course cannot run")
    .action(async () => {
      const { examine } = require("../setup/doctor") as typeof import("../setup/doctor");
      const course = findCourse();
      for await (const { name, level, found, fix } of examine(course, homeOf(course ?? "."))) {
        const text = fix ? `${found}\nFix: ${fix}` : found;
        console.log(
          `${MARKS[level]} ${name}`.padEnd(INDENT) + text.replaceAll("\n", `\n${" ".repeat(INDENT)}`),
        );
        if (level === "problem") process.exitCode = 1;
      }
    });
}
