/** A lesson with something to hide in every way, for the tests of each route to students. */
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import type { Cell } from "../../../lib/workbench/lesson/notebook";
import { code, text } from "./notebooks";

const printed = (words: string) => [{ output_type: "stream", name: "stdout", text: words } as const];

/** Headings in ASCII can be found in a PDF too, among its bookmarks. */
export const WITH_SECRETS: Cell[] = [
  text("# Lesson\n\n## PUBLIC"),
  text("## SECRET note", "teacher"),
  text("**练习 1**　做一做", "exercise", "written"),
  code("let answer = 0;", [], "exercise"),
  {
    ...code('answer = 1; // SECRET, from "key.csv"\n"key.csv";', printed("SECRET"), "solution"),
    metadata: { tags: ["solution"], evalbook: { version: 1, wrong: ["SECRET wrong answer"] } },
  },
  code("console.log(answer);", printed("SECRET result of a visible check"), "check"),
  code('console.log("SECRET hidden check");', printed("SECRET"), "check", "teacher"),
  text("## SECRET", "参考解答"),
  text("## SECRET", "备注"),
  text("题 <!-- SECRET -->\n\n[//]: # (SECRET)"),
  { ...text("## SECRET"), metadata: { slideshow: { slide_type: "notes" } } },
  code("// SECRET", printed("SECRET"), "remove-cell"),
];

/** A file's text, with all that is packed in it. */
export function allTextOf(content: Buffer): string {
  const isZip = content.subarray(0, 2).toString() === "PK";
  const plain = (isZip ? Buffer.concat(Object.values(unzipSync(content))) : content).toString();
  const packed = [...plain.matchAll(/[>"](H4sI[\w+/=]+)["<]/g)];
  return [plain, ...packed.map(([, part]) => gunzipSync(Buffer.from(part, "base64")))].join("\n");
}

export const secretIn = (content: Buffer) => /.{0,40}SECRET.{0,40}/.exec(allTextOf(content))?.[0];
