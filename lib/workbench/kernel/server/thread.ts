import { parentPort, workerData } from "node:worker_threads";
import { Compiler } from "./compiler";
import { JupyterHandlerImpl, ZmqServer } from "tslab/dist/jupyter";
import type { Executor } from "tslab/dist/executor";
import type { Router } from "zeromq";
import { createMessage, decode, encode, type Message } from "../../notebook/wire";
import type { Outcome, ServerData, ToServer } from "../channel";

const { connectionFile } = workerData as ServerData;
const compiler = new Compiler();
let parent: Message;
let count = 0;
let queue = Promise.resolve();
let finish: (outcome: Outcome) => void;

class Server extends ZmqServer {
  publish(type: string, content: object, to = parent) {
    void this.iopub.send(encode(this.connInfo.key, createMessage(type, content, to)));
  }
  async handleShellMessage(socket: Router, ...frames: Buffer[]) {
    const request = decode(this.connInfo.key, frames);
    if (request.header.msg_type === "shutdown_request")
      setTimeout(() => parentPort!.postMessage({ kind: "exit" }), 20);
    if (request.header.msg_type !== "execute_request") return super.handleShellMessage(socket, ...frames);
    queue = queue.then(async () => {
      parent = request;
      const code = request.content.code as string;
      this.publish("status", { execution_state: "busy" });
      this.publish("execute_input", { code, execution_count: ++count });
      const compiled = compiler.compile(code, count);
      let outcome: Outcome;
      if ("job" in compiled) {
        parentPort!.postMessage({ kind: "run", job: compiled.job });
        outcome = await new Promise((resolve) => (finish = resolve));
        compiled.commit(outcome);
      } else outcome = compiled;
      if (outcome.failure) this.publish("error", outcome.failure);
      const reply = { status: outcome.failure ? "error" : "ok", execution_count: count, ...outcome.failure };
      void socket.send(encode(this.connInfo.key, createMessage("execute_reply", reply, request)));
      this.publish("status", { execution_state: "idle" });
    });
  }
}
const executor: Partial<Executor> = {
  inspect: (code, at) => compiler.converter.inspect(compiler.declarations, code, at),
  complete: (code, at) => compiler.converter.complete(compiler.declarations, code, at),
  close() {},
};
const server = new Server(new JupyterHandlerImpl(executor as Executor, false), connectionFile);
void server.init().then(() => Object.assign(server.iopub, { sendHighWaterMark: 0, sendTimeout: 0 }));
parentPort!.on("message", (message: ToServer) => {
  if (message.kind === "publish") server.publish(message.type, message.content);
  if (message.kind === "done") finish(message.outcome);
});
