import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Dealer, Subscriber } from "zeromq";
import { remove } from "../../system/files.mjs";
import { freePorts } from "./ports";
import { createMessage, decode, encode, type Message } from "../wire";

const KERNEL = path.resolve(__dirname, "../../../../dist/workbench/kernel/main.js");
const CHANNELS = ["shell", "control", "iopub", "stdin", "hb"];
const START_SECONDS = 120;
const START_ATTEMPTS = 3;

export interface KernelOptions {
  /** The notebook's folder. */
  cwd: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** The kernel's main.js, where it is not this course's. */
  script?: string;
}

/** A request's reply, and all that the kernel published for it. */
export interface Exchange {
  reply: Message["content"];
  published: Message[];
}

/** A kernel process, and a client that speaks the Jupyter protocol to it. */
export class KernelClient {
  readonly process: ChildProcess;
  /** Each is called with every message from the kernel. */
  readonly listeners = new Set<(message: Message) => void>();
  /** Says how the process ended, once it has. */
  readonly ended: Promise<string>;
  private readonly signing = { key: randomUUID(), signature_scheme: "hmac-sha256" };
  private readonly sockets = {
    shell: new Dealer({ linger: 0, sendTimeout: 0, reconnectInterval: 20 }),
    control: new Dealer({ linger: 0, sendTimeout: 0, reconnectInterval: 20 }),
    iopub: new Subscriber({ linger: 0, receiveHighWaterMark: 0, reconnectInterval: 20 }),
  };

  /** Starts a kernel and waits until it answers. */
  static async start(options: KernelOptions): Promise<KernelClient> {
    for (let attempt = 1; ; attempt++) {
      const client = new KernelClient(options, await freePorts(CHANNELS.length));
      try {
        await client.handshake();
        return client;
      } catch (error) {
        await client.close();
        // Another program may take a port between our choosing it and the kernel's binding it.
        if (attempt === START_ATTEMPTS || !/Address (already )?in use/.test(String(error))) throw error;
      }
    }
  }

  private constructor({ cwd, env, script = KERNEL }: KernelOptions, ports: number[]) {
    const folder = mkdtempSync(path.join(os.tmpdir(), "evalbook-kernel-"));
    const file = path.join(folder, "connection.json");
    const connection = {
      ...Object.fromEntries(CHANNELS.map((name, i) => [`${name}_port`, ports[i]])),
      ...{ transport: "tcp", ip: "127.0.0.1", ...this.signing },
    };
    writeFileSync(file, JSON.stringify(connection));

    this.process = spawn(process.execPath, [script, file], {
      cwd,
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "pipe"],
    });
    let log = "";
    this.process.stderr?.setEncoding("utf8").on("data", (text) => (log = (log + text).slice(-4000)));
    this.ended = new Promise<string>((resolve) => {
      this.process.once("error", (error) => resolve(error.message));
      this.process.once("exit", (code, signal) => {
        // Its last words may still be in the pipe, which a program that it started can keep open.
        const finish = () => resolve(signal ?? `exit code ${code}`);
        this.process.once("close", finish);
        setTimeout(finish, 1000).unref();
      });
    }).then((how) => `The kernel died (${how}).\n${log}`.trim());

    const forget = () => remove(folder);
    const onFirstMessage = () => this.listeners.delete(onFirstMessage) && forget();
    this.listeners.add(onFirstMessage);
    void this.ended.then(forget);

    this.sockets.iopub.subscribe();
    for (const [name, socket] of Object.entries(this.sockets)) {
      socket.connect(`tcp://127.0.0.1:${ports[CHANNELS.indexOf(name)]}`);
      void this.listen(socket);
    }
  }

  private async listen(socket: Dealer | Subscriber): Promise<void> {
    for await (const frames of socket) {
      let message: Message;
      try {
        message = decode(this.signing, frames);
      } catch {
        continue; // Another kernel has taken the port, and ours is about to say so.
      }
      for (const listener of this.listeners) listener(message);
    }
  }

  /** What is published before our subscription arrives is lost, so ask until a whole exchange is heard. */
  private async handshake(): Promise<void> {
    const deadline = Date.now() + START_SECONDS * 1000;
    while (Date.now() < deadline) {
      if (await Promise.race([this.request("kernel_info_request"), sleep(250)])) return;
    }
    throw new Error(`The kernel did not answer within ${START_SECONDS} s.`);
  }

  /** Sends a request and waits until the kernel has replied and is idle. Rejects if the kernel dies. */
  request(
    type: string,
    content: object = {},
    channel: "shell" | "control" = "shell",
    metadata: Message["metadata"] = {},
  ): Promise<Exchange> {
    const request = { ...createMessage(type, content), metadata };
    return new Promise((resolve, reject) => {
      const published: Message[] = [];
      let reply: Exchange["reply"] | undefined;
      let idle = false;
      const listener = (message: Message) => {
        if (message.parent.msg_id !== request.header.msg_id) return;
        if (message.header.msg_type.endsWith("_reply")) reply = message.content;
        else if (message.header.msg_type === "status") idle = message.content.execution_state === "idle";
        else published.push(message);
        if (!reply || !idle) return;
        this.listeners.delete(listener);
        resolve({ reply, published });
      };
      this.listeners.add(listener);
      void this.ended.then((how) => reject(new Error(how)));
      this.sockets[channel].send(encode(this.signing, request)).catch(reject);
    });
  }

  /** `metadata` is the cell's. */
  execute(code: string, metadata?: Message["metadata"]): Promise<Exchange> {
    const content = {
      code,
      silent: false,
      store_history: true,
      user_expressions: {},
      allow_stdin: false,
      stop_on_error: false,
    };
    return this.request("execute_request", content, "shell", metadata);
  }

  interrupt(): Promise<Exchange> {
    return this.request("interrupt_request", {}, "control");
  }

  /** Asks the kernel to shut down, and kills it if it does not. */
  async close(): Promise<void> {
    const killer = setTimeout(() => this.process.kill("SIGKILL"), 3000);
    this.request("shutdown_request", { restart: false }, "control").catch(() => {});
    await this.ended;
    clearTimeout(killer);
    for (const socket of Object.values(this.sockets)) socket.close();
  }
}
