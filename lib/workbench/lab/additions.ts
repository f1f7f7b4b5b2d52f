import { readFileSync } from "node:fs";
import path from "node:path";
import { asJson, listFiles } from "../system/files.mjs";
import { packageRoot, vendorDir } from "../system/paths.mjs";

/** Files by their path under a Jupyter prefix, the folder that holds share/jupyter and etc/jupyter. */
export type PrefixFiles = Record<string, string | Uint8Array>;

function folderAs(target: string, source: string): PrefixFiles {
  return Object.fromEntries(
    listFiles(source).map((file) => [`${target}/${file}`, readFileSync(path.join(source, file))]),
  );
}

/** Where the handout export's Python module goes if not among a Python's packages. */
export const OWN_MODULE_DIR = "share/evalbook/python";

/**
 * What evalbook adds to a Jupyter: the kernel, the chart renderer and the handout export. `lab` writes these
 * files to a private prefix, and `install` to a real one.
 */
export function jupyterAdditions(home: string, moduleDir = OWN_MODULE_DIR): PrefixFiles {
  const kernel = path.join(packageRoot, "dist", "workbench", "kernel", "main.js");
  const exporter = path.join(packageRoot, "lib", "workbench", "lab", "evalbook_handout.py");
  return {
    [`${moduleDir}/evalbook_handout.py`]: readFileSync(exporter),
    "etc/jupyter/jupyter_server_config.d/evalbook.json": asJson({
      ServerApp: { jpserver_extensions: { evalbook_handout: true } },
    }),
    "share/jupyter/kernels/evalbook/kernel.json": asJson({
      argv: [process.execPath, kernel, "{connection_file}"],
      display_name: "TypeScript (evalbook)",
      language: "typescript",
      interrupt_mode: "message",
      env: { EVALBOOK_HOME: home },
    }),
    ...folderAs("share/jupyter/labextensions/evalbook", path.join(vendorDir, "labextension")),
  };
}
