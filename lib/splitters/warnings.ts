import { getHost } from "../core/host";
import type { Dataset } from "../core/types";
import { attach, evaluationOf, warnOnce } from "../core/warn-once";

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

const RAISED = Symbol("topics raised");

/**
 * Within an evaluation, warns once for that evaluation. Splitting is also repeated in loops of the user's
 * own: there the running cell remembers what it was told, or in a script `owner` does.
 */
export function raise(data: Dataset, owner: object, where: string, { topic, text }: Warning): void {
  if (!evaluationOf(data)) {
    const listener = getHost()?.signal ?? owner;
    const raised: string[] = Reflect.get(listener, RAISED) ?? [];
    if (raised.includes(topic)) return;
    attach(listener, RAISED, [...raised, topic]);
  }
  warnOnce(data, topic, where, text);
}
