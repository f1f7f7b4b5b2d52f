/** The paths by which a notebook may mean the library, beside its name. */
export const LIBRARY_PATH = /^(\.\.?\/)+lib(\/index(\.js)?)?\/?$/;

/** What a converted cell expects under `HELPERS`, beside whatever its host's `instrument` calls. */
export interface Helpers {
  load(id: string): unknown;
  defaultOf(module: unknown): unknown;
  import(id: string): Promise<unknown>;
  named(fn: object, name: string): object;
}

/** Gives the helpers, for a host that can `load` a module by its name. */
export function createHelpers(load: Helpers["load"]): Helpers {
  const isEsModule = (module: unknown): module is { default?: unknown } =>
    "__esModule" in Object(module) || Object(module)[Symbol.toStringTag] === "Module";
  return {
    load,
    defaultOf: (module) => (isEsModule(module) ? module.default : module),
    async import(id) {
      const module = load(id);
      return isEsModule(module) ? module : { ...(module as object), default: module };
    },
    named: (fn, value) => Object.defineProperty(fn, "name", { value }),
  };
}
