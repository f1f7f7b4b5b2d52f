import path from "node:path";
import { remove } from "./files.mjs";
import { findPrograms, isProgram, run } from "./programs.mjs";

/** micromamba, mamba or conda. Their shell hooks are functions, which name the program in a variable. */
export function findConda(): string | undefined {
  const hooked = (name: string) => [process.env[name] ?? ""].filter(isProgram);
  return [
    ...findPrograms("micromamba"),
    ...hooked("MAMBA_EXE"),
    ...findPrograms("mamba"),
    ...hooked("CONDA_EXE"),
    ...findPrograms("conda"),
  ][0];
}

/**
 * Installs conda-forge's packages into a folder, afresh unless `add` is set. The channel goes by name, so the
 * user's .condarc can send it to a mirror; what was downloaded before an interruption stays in conda's cache.
 */
export async function condaInstall(
  conda: string,
  prefix: string,
  packages: string[],
  { add = false, ...options }: { add?: boolean; seconds?: number; show: (output: string) => void },
): Promise<void> {
  if (!add) remove(prefix);
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await run([conda, add ? "install" : "create", "--yes", "--prefix", prefix, ...channel, ...packages], {
    ...options,
    cwd: path.dirname(prefix),
    // Keeps the folder out of the user's list of environments.
    env: { CONDA_REGISTER_ENVS: "false", MAMBA_REGISTER_ENVS: "false" },
  });
}
