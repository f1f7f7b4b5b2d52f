import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { KernelClient } from "./client";
import {
  type Cell,
  describeCell,
  KERNELSPEC,
  listOutputs,
  type Notebook,
  type Output,
} from "../../lesson/notebook";
import { collectOutputs } from "./outputs";
import { setSeed } from "../../lesson/seed";
import type { Message } from "../wire";

export const DEFAULT_TIMEOUT_SECONDS = 600;

export interface ExecuteOptions {
  /** The notebook's file. It runs in that folder, and messages name it. */
  path: string;
  /** Replaces `SEED` in the cell tagged `parameters`. */
  seed?: number;
  /** Keeps an error as its cell's output and goes on. */
  allowErrors?: boolean;
  /** The limit for one cell, in seconds. */
  timeout?: number;
  /** Added to the kernel's environment. */
  env?: NodeJS.ProcessEnv;
  /** Called after each code cell, with its index among all cells. */
  onCell?(index: number, seconds: number): void;
}

/** A cell raised an error, ran past its limit or took the kernel down. The message names notebook and cell. */
export class CellError extends Error {
  constructor(
    file: string,
    /** The notebook as far as it ran. */
    readonly notebook: Notebook,
    readonly cell: number,
    problem: string,
  ) {
    super(`${file}, ${describeCell(notebook, cell)}:\n${problem}`);
    this.name = "CellError";
  }
}

/** The kernel names a cell by the count in Jupyter's prompt. A terminal shows no prompts, so it gets the position. */
function withPositions(traceback: string, { cells }: Notebook): string {
  return traceback.replace(/^Cell \[(\d+)\]/gm, (label, count) => {
    const index = cells.findIndex(
      (cell) => cell.cell_type === "code" && cell.execution_count === Number(count),
    );
    return index < 0 ? label : `cell ${index + 1}`;
  });
}

async function runWithin(seconds: number, kernel: KernelClient, { source, metadata }: Cell) {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise<never>((_, reject) => {
    const problem = `The cell ran past its limit of ${seconds} s. Raise the limit with --timeout.`;
    timer = setTimeout(() => reject(new Error(problem)), Math.min(seconds * 1000, 2 ** 31 - 1));
  });
  return Promise.race([kernel.execute(source, metadata), limit]).finally(() => clearTimeout(timer));
}

/** Runs every code cell in a fresh kernel and gives an executed copy. Throws a `CellError` where one fails. */
export async function executeNotebook(original: Notebook, options: ExecuteOptions): Promise<Notebook> {
  const notebook = structuredClone(original);
  if (options.seed !== undefined) setSeed(notebook, options.seed, options.path);
  for (const cell of notebook.cells) {
    if (cell.cell_type !== "code") continue;
    Object.assign(cell, { outputs: [], execution_count: null });
    delete cell.metadata.execution;
  }

  const { KernelClient } = await import("./client.js");
  const kernel = await KernelClient.start({
    cwd: path.dirname(path.resolve(options.path)),
    env: options.env,
  });
  // A timer may print, or a promise fail, between two cells. That belongs to the one that ran last.
  let messages: Message[] = [];
  const displayIds = new Map<Output, string>();
  let flush = () => {};
  kernel.listeners.add((message) => messages.push(message));
  const stopAtError = () => {
    flush();
    for (const { cell, output } of options.allowErrors ? [] : listOutputs(notebook)) {
      if (output.output_type !== "error") continue;
      throw new CellError(
        options.path,
        notebook,
        cell,
        withPositions(stripVTControlCharacters(output.traceback.join("\n")), notebook),
      );
    }
  };

  try {
    notebook.metadata.language_info = (await kernel.request("kernel_info_request")).reply.language_info;
    notebook.metadata.kernelspec ??= KERNELSPEC;
    for (const [index, cell] of notebook.cells.entries()) {
      if (cell.cell_type !== "code" || !cell.source.trim()) continue;
      messages = [];
      flush = () => (cell.outputs = collectOutputs(messages, displayIds));
      const start = performance.now();
      const { reply } = await runWithin(options.timeout ?? DEFAULT_TIMEOUT_SECONDS, kernel, cell).catch(
        (error: Error) => {
          flush();
          throw new CellError(options.path, notebook, index, error.message);
        },
      );
      cell.execution_count = reply.execution_count as number;
      stopAtError();
      options.onCell?.(index, (performance.now() - start) / 1000);
    }
  } finally {
    await kernel.close();
  }
  stopAtError();
  return notebook;
}
