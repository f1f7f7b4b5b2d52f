/** A tool is a notebook that calls `runTool`. Its page has a form in place of its code and stored outputs. */
import { FORM_MIME } from "../../../core/form";
import { type Content, html } from "../../../core/html";
import type { Lesson, LessonCell } from "../../lesson/lesson";
import { TOOL_CLASS } from "../manifest";

const showsForm = ({ stored }: LessonCell): boolean =>
  stored.cell_type === "code" &&
  stored.outputs.some((output) => "data" in output && FORM_MIME in output.data);

/** The page needs a parameter to write the answers into. */
export function isTool({ cells }: Lesson): boolean {
  return cells.some(showsForm) && cells.some(({ tags }) => tags.has("parameters"));
}

/** What stands for a tool's code cell. The page's script replaces the sentence. */
export function toolHtml(cell: LessonCell): Content {
  const sentence =
    "这个工具在预览、PDF、只读的讲义和太旧的浏览器里用不了。请用较新的浏览器打开可运行的版本；iPhone 和 iPad 只能从网址打开。";
  return showsForm(cell) && html`<div class="${TOOL_CLASS}"><div class="box"><p>${sentence}</p></div></div>`;
}
