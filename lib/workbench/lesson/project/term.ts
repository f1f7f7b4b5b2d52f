/**
 * Which tables the final project runs on. The notebook, the kernel and the teacher's edition have the practice
 * tables in data/. Students' exports and the marker have this term's in their place, made from a secret.
 */
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { asJson, readJson } from "../../system/files.mjs";
import { SaveError } from "../../system/saving";
import { checkNotForStudents } from "../../system/student-folders";
import type { Edition, Lesson, Warn } from "../lesson";
import { LABELS, makeTerm, type Term } from "./orders";

const SECRET_VERSION = 1;

/** A project has hidden code that reads the labels. A student's copy has none, and is an ordinary notebook. */
export function isProject({ cells }: Lesson): boolean {
  return cells.some(({ type, hiddenAs, source }) => type === "code" && hiddenAs && source.includes(LABELS));
}

/** Working copies and JupyterLab's file list pass over a folder whose name begins with a dot. */
export const secretFileOf = ({ file }: Lesson): string =>
  path.join(path.dirname(file), ".secret", "project.json");

/** The term whose secret lies beside a project. */
export function readTerm(lesson: Lesson): Term {
  const file = secretFileOf(lesson);
  if (!existsSync(file)) {
    throw new Error(`找不到期末项目的密钥 ${file}。它是第一次导出学生版时生成的，请把那一份放回这个位置。`);
  }
  const { version, secret } = Object(readJson(file));
  if (version > SECRET_VERSION) throw new Error(`${file} 来自更新版本的 evalbook，请先升级。`);
  if (version !== SECRET_VERSION || !/^[\da-f]{64}$/.test(secret)) {
    throw new Error(
      `期末项目的密钥 ${file} 已损坏。请换回备份；还没有把项目发给学生的话，删掉它再导出即可。`,
    );
  }
  return makeTerm(secret);
}

function makeSecret(file: string): void {
  const folder = path.dirname(file);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // npm reads this too, and it holds in whatever repository the notebook lies.
    writeFileSync(path.join(folder, ".gitignore"), "*\n");
    const content = asJson({ version: SECRET_VERSION, secret: randomBytes(32).toString("hex") });
    writeFileSync(file, content, { flag: "wx", mode: 0o600, flush: true });
  } catch (cause) {
    if (!existsSync(file)) throw new SaveError(file, cause);
  }
}

/** What an edition of a project gets of this term, which is never the labels. The first call makes the secret. */
export function termToHandOut(lesson: Lesson, edition: Edition, tell: Warn): Term | undefined {
  if (edition !== "student" || !isProject(lesson)) return undefined;
  const file = secretFileOf(lesson);
  checkNotForStudents(path.dirname(lesson.file), "the project's secret", "Keep the notebook elsewhere.");
  const isNew = !existsSync(file);
  if (isNew) makeSecret(file);
  const { name, tables } = readTerm(lesson);
  tables.delete(LABELS);
  tell(
    `期末项目的学生版里是 ${name} 这一套表，来自${isNew ? "刚刚生成" : "已有"}的密钥 ${file}。` +
      "批改离不开它：请备份，不要发给学生。下学期把它改个名字留底，再导出，就是另一套表。",
  );
  return { name, tables };
}
