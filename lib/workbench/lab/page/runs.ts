/** Tells a step from a run of many cells. JupyterLab reports each cell alone, but all of one run in the same task. */
import type { Cell, Execution, NotebookActions, NotebookPanel } from "./jupyterlab";

export interface Run {
  readonly cells: Cell[];
  /** The cell that was active before JupyterLab moved on. */
  readonly origin: Cell;
  /** Each code cell's outputs as they were. */
  readonly before: Map<Cell, string>;
}

export interface RunListener {
  /** All of its cells are known, and no code has run yet. */
  started(run: Run): void;
  executed(cell: Cell, run: Run, error?: string): void;
}

/** What a reader sees of a cell's outputs. */
export const outputsOf = ({ model }: Cell): string =>
  JSON.stringify(model.outputs?.toJSON().map(({ data, text, evalue }) => data ?? text ?? evalue));

export const isStep = ({ cells }: Run): boolean => cells.length === 1;

/** Gives a function that tells whether a cell, as it is sent to the kernel, follows others of its run. */
export function watchRuns(
  panel: NotebookPanel,
  actions: NotebookActions,
  listener: RunListener,
): (cell: Cell) => boolean {
  const { content } = panel;
  const runOf = new WeakMap<Cell, Run>();
  let forming: Run | undefined;

  function join(cell: Cell): void {
    if (!forming) {
      const run = (forming = {
        cells: [],
        origin: content.widgets[content.activeCellIndex],
        before: new Map(),
      });
      queueMicrotask(() => {
        forming = undefined;
        listener.started(run);
      });
    }
    forming.cells.push(cell);
    if (cell.outputArea) forming.before.set(cell, outputsOf(cell));
    runOf.set(cell, forming);
  }

  const onScheduled = (_: unknown, { notebook, cell }: Execution): void => {
    if (notebook === content) join(cell);
  };
  const onExecuted = (_: unknown, { notebook, cell, success, error }: Execution): void => {
    if (notebook !== content) return;
    // Markdown is rendered without being scheduled.
    if (!cell.outputArea) join(cell);
    // A cell that was dropped, after another's error or an interrupt, has no error of its own.
    if (!success && !error?.errorName) return;
    const run = runOf.get(cell)!;
    queueMicrotask(() => listener.executed(cell, run, error && `${error.errorName}: ${error.errorValue}`));
  };
  // With the panel as their receiver, these are disconnected when it closes.
  actions.executionScheduled.connect(onScheduled, panel);
  actions.executed.connect(onExecuted, panel);
  return (cell) => runOf.get(cell)?.cells[0] !== cell;
}
