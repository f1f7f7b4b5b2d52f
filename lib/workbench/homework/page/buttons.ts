/** The homework's buttons that bring a student's work in, and take it away. */
import { add, addButton, addPicker } from "../../handout/page/dom";
import type { HomeworkHost } from "../../handout/page/live/homework";
import { loadWork } from "./load";

function askForText(host: HomeworkHost): void {
  const { toolbar } = host;
  toolbar.notify("load");
  const notice = toolbar.notify(
    "load",
    "把“复制成文字”得到的整段文字粘贴到这里。",
    toolbar.dismissal("load"),
  )!;
  const box = add(notice, "textarea", "text-box");
  box.setAttribute("aria-label", "要载入的文字");
  addButton(add(notice, "span", "notice-buttons"), "载入", () => void loadWork(box.value, host), "primary");
  box.focus();
}

export function addWorkButtons(panel: Element, host: HomeworkHost): void {
  const buttons = add(panel, "p", "homework-buttons");
  const pickFile = addPicker(buttons, (file) => void loadWork(file, host));
  addButton(buttons, "载入笔记本", pickFile);
  addButton(buttons, "载入文字", () => askForText(host));
  addButton(buttons, "清除我的作业", () => host.reset());
  add(
    panel,
    "p",
    "homework-advice",
    "作业只存在这个浏览器里，可能被它清掉，没做完也请下载一份。如果是公用电脑，交完作业、离开之前请清除。",
  );
}
