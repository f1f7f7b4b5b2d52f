import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "../lib/workbench/setup/conda.mjs";
import { fillFolder } from "../lib/workbench/setup/installing.mjs";
import { writeWhole } from "../lib/workbench/system/files.mjs";
import { homeOf, packageRoot } from "../lib/workbench/system/paths.mjs";
import { isWindows } from "../lib/workbench/system/programs.mjs";
import { step } from "../lib/workbench/system/report.mjs";

const SCIKIT_LEARN = "scikit-learn=1.9";

/** A Python with scikit-learn: the one that EVALBOOK_BENCH_PYTHON names, or one installed from conda-forge. */
export async function ensurePython() {
  if (process.env.EVALBOOK_BENCH_PYTHON) return process.env.EVALBOOK_BENCH_PYTHON;
  const prefix = path.join(homeOf(packageRoot), "scikit-learn");
  const finished = path.join(prefix, "evalbook-installed");
  if (!existsSync(finished)) {
    const conda = findConda();
    if (!conda) {
      throw new Error(
        "The benchmark needs scikit-learn. Install micromamba, mamba or conda, or set " +
          "EVALBOOK_BENCH_PYTHON to a Python that has it.",
      );
    }
    mkdirSync(path.dirname(prefix), { recursive: true });
    await step("Installing scikit-learn", (show) =>
      fillFolder(prefix, () => condaInstall(conda, prefix, [SCIKIT_LEARN], { show })),
    );
    writeWhole(finished, SCIKIT_LEARN);
  }
  return path.join(prefix, isWindows ? "python.exe" : "bin/python");
}
