import path from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { isSameFile } from "../handout/export/targets";
import { answersIn, isUntouched, marksOf } from "../lesson/marks";
import { DEFAULT_TIMEOUT_SECONDS, executeNotebook } from "../kernel/client/execute";
import { listClaims } from "../lesson/notebook";
import { formatNotebook } from "../lesson/json";
import { listOutputs } from "../lesson/notebook";
import { readLesson, readNotebook, writeNotebook } from "../lesson/files";
import { listNotebooks } from "../system/course";
import { say } from "../system/report.mjs";
import { saveFiles } from "../system/saving";
import { checkNotForStudents } from "../system/student-folders";
import { parseSeconds } from "./seconds";

interface RunOptions {
  out?: string;
  seed?: number;
  allowErrors?: boolean;
  timeout: number;
}

function parseSeed(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError(`Use a whole number from 0 to ${2 ** 32 - 1}.`);
}

/** Runs one notebook, stores it and reports. Gives whether it passed. */
async function runNotebook(file: string, { out, ...options }: RunOptions): Promise<boolean> {
  const start = performance.now();
  const { notebook: original, language, isRunnable, hasSecrets, cells } = readLesson(file);
  if (!isRunnable) {
    throw new Error(`${file} is a ${language} notebook, which evalbook cannot run. Run it in Jupyter.`);
  }
  // A run with another seed is an experiment, and must not replace the lesson.
  const isInPlace = options.seed === undefined && (!out || isSameFile(out, file));
  if (out && !isInPlace && hasSecrets) {
    const advice = "Choose another --out, or use: evalbook export --edition student --format ipynb";
    checkNotForStudents(path.dirname(out), `${file}, with its solutions and notes,`, advice);
  }
  let slowest = { index: -1, seconds: 0 };
  const notebook = await executeNotebook(original, {
    ...options,
    path: file,
    onCell(index, seconds) {
      if (seconds > slowest.seconds) slowest = { index, seconds };
    },
  });

  if (isInPlace && JSON.stringify(readNotebook(file)) !== JSON.stringify(original)) {
    throw new Error(`${file} was changed while it ran, so the outputs were not stored. Run it again.`);
  }
  if (isInPlace) writeNotebook(file, notebook);
  else if (out) saveFiles(new Map([[out, formatNotebook(notebook)]]), say);

  const claims = listClaims(notebook);
  const failed = claims.filter((claim) => !claim.holds);
  for (const { cell, text } of failed) {
    console.error(`✗ ${cells[cell].where}: this claim does not hold: ${text}`);
  }
  const errors = listOutputs(notebook).filter(({ output }) => output.output_type === "error");
  const answers = answersIn(notebook);
  const blank = answers.filter(({ source, metadata }) => isUntouched(source, marksOf(metadata).base));
  const facts = [
    `${((performance.now() - start) / 1000).toFixed(1)} s`,
    slowest.index >= 0 && `slowest is cell ${slowest.index + 1} at ${slowest.seconds.toFixed(1)} s`,
    claims.length > 0 && `${claims.length - failed.length} of ${claims.length} claims hold`,
    blank.length > 0 && `${blank.length} of ${answers.length} programming exercises are unanswered (未作答)`,
    errors.length > 0 && `error in cell ${errors.map(({ cell }) => cell + 1).join(", ")}`,
    out && `stored in ${out}`,
    !out && !isInPlace && `seed ${options.seed}, not stored (use --out)`,
  ];
  console.log(`${failed.length > 0 ? "✗" : "✓"} ${file}: ${facts.filter(Boolean).join("; ")}`);
  return failed.length === 0;
}

export function register(program: Command): void {
  program
    .command("run")
    .description(
      "run notebooks in a fresh kernel and store their outputs; fails on an error or a failed claim",
    )
    .argument("[notebooks...]", "the .ipynb files (default: all lessons and tools)")
    .option("--out <file>", "store the result here, not in place (one notebook only)")
    .option("--seed <n>", "change SEED in the parameters cell; stores nothing without --out", parseSeed)
    .option("--allow-errors", "keep an error as its cell's output and go on")
    .option("--timeout <seconds>", "the limit for one cell", parseSeconds, DEFAULT_TIMEOUT_SECONDS)
    .action(async (named: string[], options: RunOptions, command: Command) => {
      const files = named.length > 0 ? named : listNotebooks().map((file) => path.relative(".", file));
      if (files.length === 0) command.error("error: there are no lessons. Name a notebook to run.");
      if (options.out && files.length > 1) {
        command.error(`error: --out stores one notebook, but there are ${files.length}. Name just one.`);
      }
      for (const file of files) {
        const passed = await runNotebook(file, options).catch((error: Error) => {
          console.error(`✗ ${error.message}`);
          return false;
        });
        if (!passed) process.exitCode = 1;
      }
    });
}
