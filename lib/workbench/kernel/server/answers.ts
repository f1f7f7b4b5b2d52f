import { isUntouched, marksOf, type WAITING } from "../../lesson/marks";
import type { Message } from "../wire";

/** Holds a student's checks back until there is an answer to check. It goes by the metadata that a client sends with a cell. */
export class Answers {
  private readonly faults = new Map<string, keyof typeof WAITING | undefined>();

  /** Why this request is not to be run, if it is a check that must wait. */
  holdBack({ metadata }: Message): keyof typeof WAITING | undefined {
    const { answer, isCheck } = marksOf(metadata);
    if (!answer || !isCheck) return undefined;
    return this.faults.has(answer) ? this.faults.get(answer) : "unchecked";
  }

  hasRun({ metadata, content }: Message, hasFailed: boolean): void {
    const { answer, base, isCheck } = marksOf(metadata);
    if (!answer || isCheck) return;
    const isBlank = isUntouched(String(content.code), base);
    this.faults.set(answer, isBlank ? "untouched" : hasFailed ? "failed" : undefined);
  }
}
