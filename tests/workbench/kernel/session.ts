import { stripVTControlCharacters } from "node:util";
import { afterAll, beforeAll, expect } from "vitest";
import { type Exchange, KernelClient, type KernelOptions } from "../../../lib/workbench/kernel/client/client";
import type { Output } from "../../../lib/workbench/lesson/notebook";
import { collectOutputs } from "../../../lib/workbench/kernel/client/outputs";
import type { Message } from "../../../lib/workbench/kernel/wire";

export interface Result extends Exchange {
  outputs: Output[];
  stdout: string;
  stderr: string;
  /** The last value as plain text. */
  value?: string;
  /** The traceback without colours. */
  error?: string;
}

function resultOf({ reply, published }: Exchange): Result {
  const outputs = collectOutputs(published);
  const textOf = (name: string) =>
    outputs
      .map((output) => (output.output_type === "stream" && output.name === name ? output.text : ""))
      .join("");
  const value = outputs.find((output) => output.output_type === "execute_result")?.data[
    "text/plain"
  ] as string;
  const traceback = outputs.find((output) => output.output_type === "error")?.traceback.join("\n");
  const error = traceback && stripVTControlCharacters(traceback);
  return { reply, published, outputs, stdout: textOf("stdout"), stderr: textOf("stderr"), value, error };
}

/** A real kernel, driven through the Jupyter protocol. */
export class Session {
  client!: KernelClient;

  async start(options: KernelOptions): Promise<this> {
    this.client = await KernelClient.start(options);
    return this;
  }

  /** Runs a cell, which may fail. */
  async attempt(...lines: string[]): Promise<Result> {
    return resultOf(await this.client.execute(lines.join("\n")));
  }

  /** Runs a cell, which must not fail. */
  async run(...lines: string[]): Promise<Result> {
    const result = await this.attempt(...lines);
    expect(result.error).toBeUndefined();
    return result;
  }

  /** Runs cells one after another, and gives the last one's value. */
  async valueAfter(...cells: string[]): Promise<string | undefined> {
    let value;
    for (const cell of cells) ({ value } = await this.run(cell));
    return value;
  }

  /** The next message from the kernel that fits. */
  next(fits: (message: Message) => boolean): Promise<Message> {
    return new Promise((resolve) => {
      const listener = (message: Message) =>
        fits(message) && this.client.listeners.delete(listener) && resolve(message);
      this.client.listeners.add(listener);
    });
  }

  /** Runs a cell and stops it once it has printed "go". */
  async interrupt(code: string, stop: () => unknown = () => this.client.interrupt()): Promise<Result> {
    const started = this.next(({ content }) => String(content.text).includes("go"));
    const running = this.attempt(code);
    await Promise.race([started, running]);
    await stop();
    return running;
  }
}

/** One kernel for all the tests of a file. */
export function useKernel(options: KernelOptions): Session {
  const session = new Session();
  beforeAll(async () => void (await session.start(options)));
  afterAll(() => session.client?.close());
  return session;
}
