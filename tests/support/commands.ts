import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";

/** Makes folders with a space and Chinese in their path, which are removed after the file's tests. */
export function useTempDirs(prefix = "evalbook 课程-"): () => string {
  const made: string[] = [];
  afterAll(() => made.forEach((dir) => rmSync(dir, { recursive: true, force: true })));
  return () => {
    made.push(realpathSync(mkdtempSync(path.join(os.tmpdir(), prefix))));
    return made.at(-1)!;
  };
}

export interface CommandOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface Started {
  child: ChildProcess;
  /** What it has written so far, to stdout and stderr. */
  output(): string;
  ended: Promise<{ code: number | null; output: string }>;
}

/** Starts a program as a terminal does, in a process group of its own. */
export function start([program, ...args]: string[], { cwd, env }: CommandOptions = {}): Started {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  }
  const ended = new Promise<{ code: number | null; output: string }>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, output }));
  });
  return { child, output: () => output, ended };
}

/** Runs a program that must succeed, and gives its output. */
export async function succeed(command: string[], options?: CommandOptions): Promise<string> {
  const { code, output } = await start(command, options).ended;
  if (code !== 0) throw new Error(`${command.join(" ")} ended with ${code}:\n${output}`);
  return output;
}

/** A process and all that descend from it. */
export function familyOf(pid: number): number[] {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const below = (parent: number): number[] => [
    parent,
    ...pairs.filter(([, ppid]) => ppid === parent).flatMap(([child]) => below(child)),
  ];
  return below(pid);
}

export interface MockHost {
  url: string;
  /** The paths that were asked for. */
  requests: string[];
  close(): void;
}

/** A server on loopback that stands in for a download host. */
export async function mockHost(answer: http.RequestListener): Promise<MockHost> {
  const requests: string[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url ?? "");
    answer(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, requests, close };
}
