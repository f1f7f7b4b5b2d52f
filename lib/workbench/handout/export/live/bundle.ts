import path from "node:path";
import { build, type BuildFailure, type BuildOptions, type Metafile } from "esbuild";
import { browserLibraryOptions } from "../../../build/browser-library.mjs";

/**
 * Bundles CommonJS that exports, under each name in `loaders`, a function that evaluates that name's code.
 * Where that fails, the error's message is esbuild's first.
 */
export async function bundleLoaders(
  loaders: [name: string, code: string][],
  resolveDir: string,
  { plugins = [], ...more }: BuildOptions = {},
): Promise<{ code: string; metafile: Metafile }> {
  const options = browserLibraryOptions();
  const contents = loaders
    .map(([name, code]) => `exports[${JSON.stringify(name)}] = () => ${code};`)
    .join("\n");
  const { outputFiles, metafile } = await build({
    ...options,
    ...more,
    stdin: { contents, resolveDir },
    plugins: [...plugins, ...options.plugins],
    // The metafile's paths start from here.
    absWorkingDir: process.cwd(),
    format: "cjs",
    logLevel: "silent",
    metafile: true,
    write: false,
  }).catch((cause: BuildFailure) => {
    throw new Error(cause.errors?.[0]?.text ?? cause.message, { cause });
  });
  return { code: outputFiles[0].text, metafile };
}

/** The files in a bundle that come from no package. */
export function ownFilesIn({ inputs }: Metafile): string[] {
  const files = Object.keys(inputs).filter((file) => !/node_modules\/|^<stdin>$|^\(disabled\)/.test(file));
  return files.map((file) => path.resolve(file));
}
