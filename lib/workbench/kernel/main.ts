/** The kernel: `node main.js CONNECTION_FILE`. docs/kernel.md says how it is built. */
import { writeSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
// Only the server thread uses zeromq. Unless this one holds it too, Windows unloads its code before that thread
// has finished with it, and every kernel ends in a crash.
import "zeromq";
import { Flag, type ServerData, type ToRuntime, type ToServer } from "./channel";
import { Runtime } from "./runtime/runtime";

const connectionFile = process.argv[2];
if (!connectionFile) {
  console.error("Usage: node main.js CONNECTION_FILE. Jupyter starts this kernel; try `npm start`.");
  process.exit(2);
}

const flags = new Int32Array(new SharedArrayBuffer(Object.keys(Flag).length * Int32Array.BYTES_PER_ELEMENT));
const server = new Worker(path.join(__dirname, "server/thread.js"), {
  workerData: { connectionFile, flags, parent: process.ppid } satisfies ServerData,
  // Left alone, what the server logs would pass through our process.stdout and show under a cell.
  stdout: true,
  stderr: true,
  // The compiler makes much short-lived garbage.
  resourceLimits: { maxYoungGenerationSizeMb: 96 },
});
for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => writeSync(2, text));
server.on("error", (error) => {
  writeSync(2, `${error.stack}\n`);
  process.exit(1);
});

const send = (message: ToServer) => server.postMessage(message);
const runtime = new Runtime(flags, send);
runtime.prepare();

server.on("message", (message: ToRuntime) => {
  if (message.kind === "run") void runtime.run(message.job);
  else if (message.kind === "interrupt") runtime.interrupt();
  else process.exit(message.code);
});
// zeromq aborts the process if its thread ends with sockets open.
process.on("exit", () => {
  send({ kind: "close" });
  Atomics.wait(flags, Flag.closed, 0, 2000);
});
process.on("SIGINT", () => send({ kind: "signal" }));
