import { expect, test } from "vitest";
import { notebookInText, textOfNotebook } from "../../../lib/workbench/lesson/as-text";
import { notebookFor } from "../../../lib/workbench/lesson/editions";
import { Lesson } from "../../../lib/workbench/lesson/lesson";
import { addMarks, IDENTITY, marksOf, textIn } from "../../../lib/workbench/lesson/marks";
import { codeCell } from "../../support/notebooks";
import { answered, DOUBLE, homeworkLesson } from "../homework/lesson";

/** As a page makes it: an answer, an edit of the top cell, and a cell added under the lesson's third. */
function download(answer = `${DOUBLE} // “翻倍” 😀`) {
  const copy = notebookFor(new Lesson(homeworkLesson(), "lesson.ipynb"), "student", { keepIds: true });
  for (const cell of copy.cells.filter(({ cell_type }) => cell_type === "code"))
    addMarks(cell, { base: cell.source });
  const notebook = answered(copy, { double: answer, "own-1": "// top", [IDENTITY]: "姓名：张三\n学号：007" });
  const outputs = [{ output_type: "stream" as const, name: "stdout", text: "printed" }];
  notebook.cells.splice(4, 0, codeCell("const two = 2;", { id: "added-1", outputs }));
  return notebook;
}

const text = textOfNotebook(download());
const notebook = notebookInText(text)!;

test("the text holds the student's cells in order, with their marks, and none of the lesson or its outputs", () => {
  const code = notebook.cells.filter(({ cell_type }) => cell_type === "code");
  expect(code.map(({ id, source, metadata }) => [id, source, marksOf(metadata).answer])).toEqual([
    ["own-1", "// top", undefined],
    ["own-3", "", undefined],
    ["added-1", "const two = 2;", undefined],
    ["double", `${DOUBLE} // “翻倍” 😀`, "double"],
    ["share", "", "share"],
    ["quadruple", "", "quadruple"],
  ]);
  expect(textIn(notebook, IDENTITY)).toBe("姓名：张三\n学号：007");
  expect(new Lesson(notebook, "text").title).toBe("第 1 课　翻倍");
  expect(JSON.stringify(notebook)).not.toMatch(/printed|labels/);
  expect(text).toMatch(/^【作业】 007 张三 第 1 课\s翻倍\n[-\w\n]+$/);
});

test.each<[string, (text: string) => string]>([
  ["wrapped and quoted", (text) => text.replace(/.{1,7}/g, "> $& \r\n")],
  ["in a chat", (text) => `张三 20:31\n老师好，this is my homework：“${text}”\n谢谢 3Q`],
  [
    "on one line, with invisible spaces",
    (text) => text.replace(/\n/g, "").replace(/.{5}/g, "$&\u200b\u00a0"),
  ],
  [
    "in full-width letters",
    (text) => text.replace(/[!-~]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
  ],
  ["sent twice", (text) => text + text],
])("it is read when %s", (_, change) => {
  expect(notebookInText(change(text))).toEqual(notebook);
});

test("a letter that is lost or changed never gives other work, and a cut is called a cut", () => {
  const [start, end] = [text.indexOf("BEGIN") + 6, text.lastIndexOf("\n")];
  for (let i = start; i < end; i += 7) {
    for (const put of ["", text[i] === "a" ? "b" : "a"]) {
      let read;
      try {
        read = notebookInText(text.slice(0, i) + put + text.slice(i + 1));
      } catch (error) {
        expect((error as Error).message).toContain("缺漏或被改动");
        continue;
      }
      expect(read).toEqual(notebook);
    }
    for (const part of [text.slice(0, i), text.slice(i)])
      expect(() => notebookInText(part)).toThrow("不完整");
  }
});

test("other texts hold no notebook, and two pieces of work, a newer one or a huge one are refused", () => {
  expect(notebookInText("evalbook 的作业明天交")).toBeUndefined();
  expect(() => notebookInText(text + textOfNotebook(download("1")))).toThrow("2 份不同");
  expect(() => notebookInText(text.replaceAll("-1-", "-2-"))).toThrow("更新版本");
  expect(() => notebookInText(textOfNotebook(download("x".repeat(6e6))))).toThrow("作业文字");
});
