import { inspect, types } from "node:util";
import type { Host } from "../../../core/host";
import type { Publish } from "./output";

/** Shows a cell's last value: as the library presents it, or else as Node would. */
export function showLastValue(value: unknown, count: number, host: Host, publish: Publish): void {
  if (value === undefined) return;
  if (types.isPromise(value)) {
    console.warn("Warning: the cell's last value is a Promise. Is an `await` missing?");
    return;
  }
  const bundles = host.presenter?.(value) ?? [
    { "text/plain": inspect(value, { depth: 4, breakLength: 90 }) },
  ];
  bundles.forEach((data, i) => {
    if (i < bundles.length - 1) host.send(data);
    else publish("execute_result", { data, metadata: {}, execution_count: count });
  });
}
