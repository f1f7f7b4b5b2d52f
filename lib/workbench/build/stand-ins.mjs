/**
 * An esbuild plugin that puts modules of ours in the place of some packages. A stand-in that names a package
 * gets the real one; names that begin with "evalbook:" exist only as stand-ins.
 * @param {Record<string, string>} sources The stand-ins' code, by package name.
 * @param {string} resolveDir
 * @returns {import("esbuild").Plugin}
 */
export function standIns(sources, resolveDir) {
  return {
    name: "stand-ins",
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path: name, namespace }) =>
        name in sources && (namespace !== "stand-in" || name.startsWith("evalbook:"))
          ? { path: name, namespace: "stand-in" }
          : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: "stand-in" }, ({ path: name }) => ({
        contents: sources[name],
        resolveDir,
      }));
    },
  };
}
