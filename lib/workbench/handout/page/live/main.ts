/** A live handout's script: a static one's, and the controls. The runtime stays packed until it is first used. */
import "../main";
import "./live.css";
import { MANIFEST_CLASS } from "../../manifest";
import { all } from "../dom";
import { Lesson } from "./live-lesson";

if (document.documentElement.classList.contains("can-run")) {
  const lessons: Lesson[] = all(`article > script.${MANIFEST_CLASS}`).map(
    // A phone has no room for the variables of a whole course. A lesson that is resumed runs its cells again.
    (script) =>
      new Lesson(script.parentElement!, JSON.parse(script.textContent!), () =>
        lessons.forEach((one) => one.rest()),
      ),
  );
}
