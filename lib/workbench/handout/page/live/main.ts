/** A live handout's script: a static one's, and the controls. The runtime stays packed until it is first used. */
import "../main";
import "./live.css";
import { MANIFEST_CLASS } from "../../manifest";
import { all } from "../dom";
import type { SetHomework } from "./homework";
import { LiveLesson } from "./live-lesson";

export function startLessons(setHomework: SetHomework): void {
  if (!document.documentElement.classList.contains("can-run")) return;
  // A phone has no room for the variables of a whole course. A lesson that is resumed runs its cells again.
  const restAll = () => lessons.forEach((lesson) => lesson.rest());
  const lessons: LiveLesson[] = all(`article > script.${MANIFEST_CLASS}`).map(
    (script) => new LiveLesson(script.parentElement!, JSON.parse(script.textContent!), setHomework, restAll),
  );
}
