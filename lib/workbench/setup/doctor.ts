import path from "node:path";
import { build } from "../build/build.mjs";
import { executeNotebook } from "../kernel/client/execute";
import { listOutputs, type Output } from "../lesson/notebook";
import { parseNotebook } from "../lesson/json";
import { forcedBackend } from "./backend";
import { BROWSER_INSTALL_LINE, findBrowser } from "../system/browser";
import { hasChinese } from "./chinese.mjs";
import { findConda } from "./conda.mjs";
import { recallFailure } from "./failures.mjs";
import { findJupyter, findPythonForVenv, JUPYTER_ADVICE } from "./jupyter.mjs";
import { EVALBOOK, packageRoot } from "../system/paths.mjs";
import { isWindows } from "../system/programs.mjs";
import { LANGUAGE_PACK } from "./python.mjs";
import { messageOf } from "../system/report.mjs";

/** One line of `evalbook doctor`. The course runs in spite of a "note", and not in spite of a "problem". */
export interface Finding {
  name: string;
  level: "ok" | "note" | "problem";
  found: string;
  fix?: string;
}

const SETUP = `${EVALBOOK} setup`;

async function* examineLibrary(course: string | undefined): AsyncGenerator<Finding> {
  const name = "Course";
  if (!course)
    return yield { name, level: "note", found: "no working copy here", fix: "npx evalbook lab DIR" };
  const { errors } = await build(course);
  if (!errors) return yield { name, level: "ok", found: course };
  const fix = `Correct the file, or get its original back with: ${EVALBOOK} restore FILE`;
  yield { name, level: "problem", found: `lib/ does not compile\n${errors}`, fix };
}

async function* examineJupyter(home: string): AsyncGenerator<Finding> {
  const name = "JupyterLab";
  const python = await findJupyter(home);
  if (!python) {
    const tool = findConda() ?? (await findPythonForVenv())?.program;
    if (!tool) return yield { name, level: "problem", found: "not found", fix: JUPYTER_ADVICE };
    return yield { name, level: "note", found: `not installed yet; ${tool} can do it`, fix: SETUP };
  }
  yield { name, level: "ok", found: `${python.jupyterlab}, ${python.program}` };
  if (hasChinese(python, home)) return yield { name: "Menus", level: "ok", found: "Chinese" };
  yield { name: "Menus", level: "note", found: `English: ${LANGUAGE_PACK} is not installed`, fix: SETUP };
}

/** What the real kernel answers when a cell asks tfjs for its backend. */
async function askKernel(home: string): Promise<Output[]> {
  const source = `import { loadTf } from "evalbook"; console.log("backend=" + (await loadTf()).getBackend());`;
  const notebook = parseNotebook(
    JSON.stringify({ nbformat: 4, cells: [{ cell_type: "code", source }] }),
    "doctor",
  );
  const options = {
    path: path.join(packageRoot, "doctor.ipynb"),
    env: { EVALBOOK_HOME: home },
    allowErrors: true,
  };
  return listOutputs(await executeNotebook(notebook, options)).map(({ output }) => output);
}

function describeBackend(outputs: Output[], home: string): Finding {
  const name = "tfjs backend";
  const error = outputs.find((output) => output.output_type === "error");
  if (error) return { name, level: "problem", found: error.evalue };
  const printed = outputs.map((output) => (output.output_type === "stream" ? output.text : "")).join("");
  if (printed.includes("backend=tensorflow")) return { name, level: "ok", found: "tensorflow (tfjs-node)" };
  if (forcedBackend()) return { name, level: "ok", found: "wasm, as EVALBOOK_BACKEND asks" };
  if (isWindows) return { name, level: "ok", found: "wasm: tfjs-node 4.22 has no addon for Windows" };
  const damage = /TensorFlow's native library .*(?=, so )/.exec(printed)?.[0];
  const why = damage ?? "TensorFlow's native library is not installed";
  const found = [`wasm: ${why}`, recallFailure(home, "addon")?.reason].filter(Boolean).join("\n");
  const first = damage ? `delete ${path.join(home, "tfjs-node")}, then ` : "";
  return { name, level: "note", found, fix: `None is needed. For the native one, ${first}run: ${SETUP}` };
}

async function* examineKernel(home: string): AsyncGenerator<Finding> {
  const name = "Kernel";
  try {
    const outputs = await askKernel(home);
    yield { name, level: "ok", found: `tslab ${require("tslab/package.json").version} runs a cell` };
    yield describeBackend(outputs, home);
  } catch (error) {
    yield { name, level: "problem", found: messageOf(error), fix: "Delete node_modules, and install again." };
  }
}

async function* examineBrowser(): AsyncGenerator<Finding> {
  const found = findBrowser();
  if (found) return yield { name: "Browser", level: "ok", found };
  const missing = "no Chromium, Chrome or Edge; only PDF handouts and the browser tests need one";
  yield { name: "Browser", level: "note", found: missing, fix: BROWSER_INSTALL_LINE };
}

/** Looks at each thing that the course needs, and installs nothing. */
export async function* examine(course: string | undefined, home: string): AsyncGenerator<Finding> {
  yield { name: "Node", level: "ok", found: `${process.versions.node}, ${process.platform}-${process.arch}` };
  const checks = {
    Course: examineLibrary(course),
    JupyterLab: examineJupyter(home),
    Kernel: examineKernel(home),
    Browser: examineBrowser(),
  };
  for (const [name, check] of Object.entries(checks)) {
    try {
      yield* check;
    } catch (error) {
      yield { name, level: "problem", found: messageOf(error) };
    }
  }
}
