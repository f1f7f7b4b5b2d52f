import { getHost } from "../core/host";
import { warnOnce } from "../core/warn-once";

/** Something doubtful about the data. Warnings with the same `topic` count as one. */
export interface Warning {
  topic: string;
  text: string;
}

export const IGNORED_GROUPS: Warning = {
  topic: "ignored groups",
  text:
    "the data has groups, but they are ignored, so rows of one group can fall on both sides. Use " +
    "groupKFold() or groupShuffleSplit(), or pass { X: data.X, y: data.y } to ignore them on purpose.",
};

const topicsRaised = new WeakMap<object, Set<string>>();

/**
 * Splitting is often repeated in a loop of the user's own, outside any evaluation. So a topic is raised at
 * most once for each run of a cell, or in a script once for each `owner`.
 */
export function raise(owner: object, where: string, { topic, text }: Warning): void {
  const scope = getHost()?.signal ?? owner;
  const raised = topicsRaised.get(scope) ?? new Set();
  if (raised.has(topic)) return;
  topicsRaised.set(scope, raised.add(topic));
  warnOnce(topic, where, text);
}
