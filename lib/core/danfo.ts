import type * as danfo from "../../dist/vendor/danfo/types/danfojs-node/src/index";
import { platform } from "./platform/index";
import { packages } from "./platform/packages";

type Danfo = typeof danfo;

let loaded: Danfo | undefined;

/**
 * danfo makes each column a property of its frame, so one named `values`, `index` or `head` would replace
 * the frame's own member, there and in every frame derived from it. Such a column gets no property;
 * `frame.column(name)` reaches it.
 */
function guardMembers({ DataFrame }: Danfo): void {
  const method = "$setInternalColumnDataProperty";
  let owner = DataFrame.prototype as unknown as Record<string, (this: DataFrame, column?: string) => void>;
  while (!Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner);
  // The bundle outlives a reload of the library, so keep danfo's own method, not an earlier guard.
  const define = (owner.$defineColumn ??= owner[method]);
  owner[method] = function (column) {
    for (const name of column ? [column] : this.columns.map(String)) {
      // With a `then`, the frame would be mistaken for a promise.
      if (name && name !== "then" && !(name in this)) define.call(this, name);
    }
  };
}

/** Our bundle of danfojs-node, which takes its tfjs from us when it first needs one. */
function loadDanfo(): Danfo {
  if (!loaded) {
    const bundle = packages.danfo() as { danfo: Danfo; provideTf(load: () => unknown): void };
    bundle.provideTf(platform.requireTf);
    guardMembers((loaded = bundle.danfo));
  }
  return loaded;
}

export type DataFrame = danfo.DataFrame;

/**
 * danfo's DataFrame: a table with named columns. danfo is loaded when the first one is made.
 *
 * @example
 * new DataFrame([{ 方法: "留出法", 准确率: 0.96 }]);
 */
export const DataFrame = new Proxy(function DataFrame() {}, {
  construct: (_, args, newTarget): object =>
    Reflect.construct(
      loadDanfo().DataFrame,
      args,
      newTarget === DataFrame ? loadDanfo().DataFrame : newTarget,
    ),
  get: (target, key) => {
    if (key === Symbol.hasInstance) return isDataFrame;
    return key === "prototype" ? loadDanfo().DataFrame.prototype : Reflect.get(target, key);
  },
}) as unknown as Danfo["DataFrame"];

/** True for any danfo DataFrame; methods such as `head()` return a base class of the one we export. */
export function isDataFrame(value: unknown): value is DataFrame {
  return typeof value === "object" && value !== null && "$isSeries" in value && value.$isSeries === false;
}
