import { describe, InputError } from "../../core/errors";
import { DataError } from "../../core/question";
import { Form, Waiting } from "./form";
import { showItem } from "./in-words";

/**
 * Makes a notebook a tool: its handout is a form with no code, which runs `tool` again after every click.
 * `answers` is the one constant of the `parameters` cell. In JupyterLab each control says what to write there.
 *
 * @example
 * const ANSWERS = { file: "../data/cars.json", column: "mpg" };
 * await runTool(ANSWERS, async (form) => {
 *   const { frame } = await form.table("table", form.file("file", "表格"));
 *   const column = form.one("column", "哪一列？", frame.columns);
 *   form.wait();
 *   form.report(() => markdown`${column} 有 ${frame.column(column).nUnique()} 种取值。`);
 * });
 */
export async function runTool(
  answers: Record<string, unknown>,
  tool: (form: Form) => Promise<void>,
): Promise<void> {
  if (typeof answers !== "object" || answers === null) {
    throw new InputError("runTool", `the answers are ${describe(answers)}. Use an object, such as {}.`);
  }
  try {
    await tool(new Form(answers));
  } catch (error) {
    if (error instanceof DataError) showItem({ kind: "problem", text: error.text });
    else if (!(error instanceof Waiting)) throw error;
  }
}
