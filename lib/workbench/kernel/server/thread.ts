/** The server thread's entry point. */
import { writeSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { Flag, type ToRuntime, type ToServer } from "../channel";
import { Server } from "./server";

const PARENT_CHECK_MS = 1000;
const EXIT_MS = 1000;
/** A main thread that is already exiting gets longer, so that its exit code is not lost. */
const CLOSE_MS = 10_000;

// Node 20 optimises so much of TypeScript's compiler that this costs more than all the checking, and takes the core
// that a cell needs. Ten times the usual budget leaves it to hot code. Later versions of V8 have no such flag.
if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=700000");

const send = (message: ToRuntime) => parentPort!.postMessage(message);
const server = new Server(workerData, send, exit);
let hearsSignals = false;
parentPort!.on("message", (message: ToServer) => {
  if (message.kind === "close") exit(0, CLOSE_MS);
  else if (message.kind !== "signal" || !hearsSignals) server.executions.receive(message);
});

let isExiting = false;
function exit(code = 0, patience = EXIT_MS): void {
  if (isExiting) return;
  isExiting = true;
  // A fault may come before the sockets have been made.
  if (server.hb) server.close();
  // zeromq needs a moment to send the last reply, and a busy main thread hears nothing.
  setTimeout(() => {
    Atomics.store(workerData.flags, Flag.closed, 1);
    Atomics.notify(workerData.flags, Flag.closed);
    send({ kind: "exit", code });
    setTimeout(() => process.kill(process.pid, "SIGKILL"), patience);
  }, 20);
}

/** An orphan gets a new parent on POSIX systems; on Windows it keeps the id of the dead one. */
function isOrphan(parent: number): boolean {
  try {
    return process.ppid !== parent || !process.kill(parent, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/**
 * Our kernelspec asks for interrupts as messages, but `kill -INT` should work too. Node offers signals only
 * to the main thread, which hears none during a loop. Where this older interface is gone, that has to do.
 */
function listenForSigint(): void {
  try {
    process.noDeprecation = true;
    const signal = new (Reflect.get(process, "binding")("signal_wrap").Signal)();
    signal.onsignal = () => server.executions.interrupt();
    signal.start(require("node:os").constants.signals.SIGINT);
    hearsSignals = true;
  } catch {
    // main.ts passes the signal on.
  }
}

// zeromq aborts the process, and the cause is lost, if this thread ends with its sockets open.
process.on("uncaughtException", (error) => {
  writeSync(2, `${error?.stack ?? error}\n`);
  exit(1);
});

void server.init().then(() => {
  listenForSigint();
  setInterval(() => isOrphan(workerData.parent) && exit(), PARENT_CHECK_MS);
});
