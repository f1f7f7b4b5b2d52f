// What the sections of the benchmark share: running a measurement in a child process, and formatting.
import path from "node:path";
import { packageRoot } from "../lib/workbench/system/paths.mjs";
import { run } from "../lib/workbench/system/programs.mjs";

/** @typedef {{ backends: string[], repeats: number, names: string[], against: string, lessons?: string[] }} Plan */

export const benchDir = path.join(packageRoot, "bench");

/**
 * Runs a program that prints one line of JSON, and gives that.
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<any>}
 */
export async function runForJson(command, env) {
  const output = await run(command, { env });
  return JSON.parse(output.split("\n").findLast((line) => line.startsWith("{")) ?? output);
}

/**
 * The command and environment of our side. A forced backend that can't be had is an error.
 * @param {string} backend
 * @param {...(string | number)} args For worker.mjs.
 * @returns {[string[], NodeJS.ProcessEnv]}
 */
export function ourSide(backend, ...args) {
  return [
    [process.execPath, path.join(benchDir, "worker.mjs"), ...args.map(String)],
    { EVALBOOK_BACKEND: backend },
  ];
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** @param {number} seconds */
export const formatSeconds = (seconds) => `${seconds.toPrecision(seconds < 1 ? 2 : 3)} s`;

/** @param {number} bytes */
export const formatBytes = (bytes) => (bytes ? `${Math.round(bytes / 1e6).toLocaleString("en-US")} MB` : "–");

/**
 * Prints a Markdown table under a heading. Its first row is the head.
 * @param {string} heading
 * @param {string[][]} rows
 */
export function printTable(heading, rows) {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const lines = [rows[0], widths.map((width) => "-".repeat(width)), ...rows.slice(1)].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`,
  );
  console.log(`\n### ${heading}\n\n${lines.join("\n")}`);
}
