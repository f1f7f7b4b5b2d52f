/** For those who do the final project in Python: its tables go out as files, and their predictions come back. */
import type { ProjectEntry } from "../../handout/manifest";
import { baseName } from "../../handout/names";
import { add, addButton, addPicker } from "../../handout/page/dom";
import { save } from "../../handout/page/live/download";
import type { HomeworkHost } from "../../handout/page/live/homework";
import { packed } from "../../handout/page/live/parts";
import { unpack } from "../../handout/worker/unpack";
import { answerFrom, BadPredictions } from "./predictions";

const LARGEST_MB = 5;
const ADVICE =
  "用 Python 做的同学：在这里下载两张表，做完再导入预测。预测会写进下面的答题格，随笔记本一起交，不用另交文件。" +
  "点了下载却找不到文件，请换电脑上的浏览器打开这一页。";

async function takePredictions(file: File, project: ProjectEntry, host: HomeworkHost): Promise<void> {
  const tell = (text: string) => host.toolbar.notify("load", text, host.toolbar.dismissal("load"));
  try {
    if (file.size > LARGEST_MB * 1e6) throw new BadPredictions(`它超过了 ${LARGEST_MB} MB，不像是预测文件。`);
    const text = await new Response(file).text().catch(() => {
      throw new BadPredictions("读不出这个文件，请重新选择一次。");
    });
    const [source, cell] = [answerFrom(text, project), host.cell(project.answer)];
    if (cell.isEdited && !confirm(`导入 ${file.name}，会换掉答题格里现在的内容。\n\n确定导入吗？`)) return;
    host.edit(cell, source);
    // Its digits would fill the screen.
    cell.element.querySelector(".source")?.removeAttribute("open");
    host.run(cell);
    tell(`已从 ${file.name} 导入 ${project.rows} 个预测。`);
  } catch (error) {
    if (!(error instanceof BadPredictions)) throw error;
    tell(`没有导入 ${file.name}：${error.message}`);
  }
}

export function addProjectButtons(article: Element, project: ProjectEntry, host: HomeworkHost): void {
  const place = host.manifest.cells.findIndex(({ id }) => id === project.answer);
  const box = add(article, "div", "homework project-files");
  article.querySelectorAll(".cell")[place].before(box);
  add(box, "p", "homework-advice", ADVICE);
  const buttons = add(box, "p", "homework-buttons");
  for (const [path, part] of host.manifest.files) {
    const download = () => save(unpack(packed(part)) as Uint8Array<ArrayBuffer>, baseName(path));
    addButton(buttons, `下载 ${baseName(path)}`, () => host.withTools(download));
  }
  const pickFile = addPicker(buttons, (file) => void takePredictions(file, project, host));
  addButton(buttons, "导入预测", pickFile);
}
