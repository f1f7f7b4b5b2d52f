import type { Executor } from "tslab/dist/executor";
import type { Router, Socket } from "zeromq";
import { createMessage, decode, encode, type Message } from "../wire";
import type { ServerData, ToRuntime } from "../channel";
import { complete, type Cursor, inspect, isComplete } from "./assistance";
import { Compiler } from "./compiler";
import { Executions } from "./executions";
import { ts, tslab } from "./typescript";

const KERNEL_INFO = {
  status: "ok",
  protocol_version: "5.3",
  implementation: "tslab",
  implementation_version: require("tslab/package.json").version,
  banner: "TypeScript (evalbook)",
  help_links: [],
  language_info: {
    name: "typescript",
    version: ts.version,
    file_extension: ".ts",
    mimetype: "text/typescript",
    codemirror_mode: "typescript",
    pygments_lexer: "typescript",
  },
};

/** tslab's sockets and heartbeat, with our own answers to the requests. */
export class Server extends tslab.ZmqServer {
  readonly executions: Executions;
  private readonly compiler = new Compiler();

  constructor(
    { connectionFile, flags }: ServerData,
    send: (message: ToRuntime) => void,
    private readonly exit: () => void,
  ) {
    // tslab only closes its handler, which thus needs no executor.
    super(new tslab.JupyterHandlerImpl({ close() {} } as Executor, false), connectionFile);
    this.executions = new Executions(this.compiler, flags, send, this.publish.bind(this));
  }

  override async init(): Promise<void> {
    // tslab listens before it binds, and zeromq fails on a request that comes during an asynchronous bind.
    const bindSocket = async (socket: Socket, port: number) => {
      const { transport, ip } = this.connInfo;
      socket.bindSync(transport === "ipc" ? `ipc://${ip}-${port}` : `${transport}://${ip}:${port}`);
    };
    Object.assign(this, { bindSocket });
    await super.init();
    // Otherwise a burst of messages makes zeromq defer one, and refuse those after it.
    for (const socket of [this.iopub, this.shell, this.control]) {
      Object.assign(socket, { sendHighWaterMark: 0, sendTimeout: 0, linger: 200 });
    }
    this.publish("status", { execution_state: "starting" });
  }

  override async handleShellMessage(socket: Router, ...frames: Buffer[]): Promise<void> {
    try {
      const request = decode(this.connInfo, frames);
      const type = request.header.msg_type;
      const reply = (content: object) =>
        this.transmit(socket, createMessage(type.replace(/request$/, "reply"), content, request));
      if (type === "execute_request") return this.executions.add({ request, reply });

      this.publish("status", { execution_state: "busy" }, request);
      const content = this.answer(request);
      if (content) reply(content);
      // We have no comm targets, and the client waits until it hears so.
      if (type === "comm_open")
        this.publish("comm_close", { comm_id: request.content.comm_id, data: {} }, request);
      this.publish("status", { execution_state: "idle" }, request);
      // A client shows the last status that it heard.
      const { running } = this.executions;
      if (running) this.publish("status", { execution_state: "busy" }, running);
      if (type === "shutdown_request") this.exit();
    } catch (error) {
      console.error(error);
    }
  }

  private answer({ header, content }: Message): object | undefined {
    try {
      switch (header.msg_type) {
        case "kernel_info_request":
          return KERNEL_INFO;
        case "complete_request":
          return complete(this.compiler, content as unknown as Cursor);
        case "inspect_request":
          return inspect(this.compiler, content as unknown as Cursor);
        case "is_complete_request":
          return isComplete(String(content.code));
        case "interrupt_request":
          this.executions.interrupt();
          return { status: "ok" };
        case "shutdown_request":
          return { status: "ok", restart: content.restart ?? false };
        case "comm_info_request":
          return { status: "ok", comms: {} };
        case "history_request":
          return { status: "ok", history: [] };
      }
    } catch (error) {
      return { status: "error", ename: "KernelError", evalue: String(error), traceback: [] };
    }
  }

  private publish(type: string, content: object, parent?: Message): void {
    this.transmit(this.iopub, { ...createMessage(type, content, parent), identities: [Buffer.from(type)] });
  }

  private transmit(socket: Pick<Router, "send" | "closed">, message: Message<object>): void {
    if (socket.closed) return;
    socket.send(encode(this.connInfo, message)).catch(console.error);
  }
}
