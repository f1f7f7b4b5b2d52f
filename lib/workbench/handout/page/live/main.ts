/** A live handout's script: a static one's, and the controls. The runtime stays packed until it is first used. */
import "../main";
import "./live.css";
import { MANIFEST_CLASS, TOOL_CLASS } from "../../manifest";
import { all } from "../dom";
import { ToolPage } from "../form/tool-page";
import { site } from "../site/site";
import type { SetHomework } from "./homework";
import { LiveLesson } from "./live-lesson";

export function startLessons(setHomework: SetHomework): void {
  if (!document.documentElement.classList.contains("can-run")) return;
  // A phone has no room for the variables of a whole course. A lesson that is resumed runs its cells again.
  const restAll = () => lessons.forEach((lesson) => lesson.rest());
  const lessons: LiveLesson[] = [];
  for (const script of all(`article > script.${MANIFEST_CLASS}`)) {
    const [article, manifest] = [script.parentElement!, JSON.parse(script.textContent!)];
    // All the courses on a host share its storage.
    if (site) manifest.key = `${encodeURIComponent(site.folder)}:${manifest.key}`;
    const [tool] = all(`.${TOOL_CLASS}`, article);
    if (tool) new ToolPage(tool, manifest);
    else lessons.push(new LiveLesson(article, manifest, setHomework, restAll));
  }
}
