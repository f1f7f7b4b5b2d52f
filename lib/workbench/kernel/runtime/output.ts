import { StringDecoder } from "node:string_decoder";
import { Flag, type ToServer } from "../channel";

/** Beyond this a cell waits for the server, so that an endless printing loop does not fill the memory. */
const BACKLOG_LIMIT = 400_000;
const MESSAGE_COST = 50;
/** Up to 50,000 characters, and never half of one. */
const PIECE = /[^]{1,50000}/gu;

export type Publish = (type: string, content: object) => void;

/** Gives the function that publishes an output, and routes stdout and stderr through it. */
export function captureOutput(flags: Int32Array, send: (message: ToServer) => void): Publish {
  function post(type: string, content: object, size: number): void {
    for (let backlog; (backlog = Atomics.load(flags, Flag.backlog)) > BACKLOG_LIMIT;) {
      if (flags[Flag.interrupted]) return;
      Atomics.wait(flags, Flag.backlog, backlog, 100);
    }
    const cost = MESSAGE_COST + size;
    send({ kind: "publish", type, content, cost });
    Atomics.add(flags, Flag.backlog, cost);
  }

  // Started from a terminal, console.log would otherwise put colour codes in the notebook.
  delete process.env.FORCE_COLOR;
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder("utf8");
    process[name].isTTY = false;
    process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
      const whole = typeof chunk === "string" ? chunk : decoder.write(Buffer.from(chunk));
      for (const text of whole.match(PIECE) ?? []) post("stream", { name, text }, text.length);
      const callback = rest.at(-1);
      if (typeof callback === "function") process.nextTick(callback);
      return true;
    };
  }

  return (type, content) => {
    // What JSON cannot hold fails here, in the cell that made it.
    const json = JSON.stringify(content);
    post(type, JSON.parse(json), json.length);
  };
}
