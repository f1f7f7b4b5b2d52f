import { Lesson } from "./lesson";
import type { Notebook } from "./notebook";

const SEED_DECLARATION = /^([ \t]*(?:const|let)\s+SEED\s*(?::\s*number\s*)?=\s*)[^;,\n/]*[^;,\n/\s]/m;

/** Changes the value of `SEED` in the cell tagged `parameters`, and nothing else. */
export function setSeed(notebook: Notebook, seed: number, name: string): void {
  const cell = new Lesson(notebook, name).cells.find(
    ({ type, tags, source }) => type === "code" && tags.has("parameters") && SEED_DECLARATION.test(source),
  )?.stored;
  if (!cell) {
    throw new Error(`${name} has no seed to change. Put "const SEED = 0;" in a cell tagged "parameters".`);
  }
  cell.source = cell.source.replace(SEED_DECLARATION, (_, declaration) => `${declaration}${seed}`);
}
