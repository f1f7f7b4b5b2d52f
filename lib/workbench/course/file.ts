/** The text of a course file. Every mistake is reported with its line, and the reading goes on where it can. */
import { closest, distance } from "fastest-levenshtein";
import { type Node, type ParseError, parseTree } from "jsonc-parser";

const VERSION = 1;

/** Hears of a mistake. */
export type Fault = (line: number, problem: string) => void;

export interface Numbers {
  list: number[];
  line: number;
}

export interface Entry {
  /** Its place in `lessons`, from 1. */
  place: number;
  line: number;
  /** From the course file's folder. */
  notebook: string;
  /** In place of the lesson's own. */
  title: string;
  sections?: Numbers;
  exercises?: Numbers;
}

export interface CourseFile {
  title: string;
  teacher: string;
  timetable: string[];
  entries: Entry[];
}

const SLIPS =
  /"(?:[^"\\\n]|\\.)*"|[“”][^“”"\n]*[“”"]|'[^'"\n]*'|[,，](?=\s*[\]}])|[，、：｛｝［］【】０-９\u3000\u00a0]/g;
const HALF_WIDTH: Record<string, string> = { "、": ",", "【": "[", "】": "]" };
const BACKSLASH = "路径里的 \\ 要写成 /。";

/** Reports what an input method or Windows puts into JSON, and gives the text as it was meant. */
function mendSlips(text: string, fault: (offset: number, problem: string) => void): string {
  return text.replace(SLIPS, (found, offset: number) => {
    const mend = (problem: string, meant: string) => (fault(offset, problem), meant);
    if (found[0] === '"') {
      const isPath = /"notebook"\s*[:：]\s*$/.test(text.slice(0, offset));
      const problem = isPath ? BACKSLASH : "文字里的 \\ 要写成 \\\\。";
      return found.replace(/\\(u[\da-f]{4}|.)/gi, (escape, rest) =>
        (isPath ? /^(u....|[\\/])$/ : /^(u....|["\\/bfnrt])$/).test(rest)
          ? escape
          : mend(problem, `/${rest}`),
      );
    }
    if (found.length > 1)
      return mend('引号要用英文的双引号 "。', `"${found.slice(1, -1).replace(/\\/g, "/")}"`);
    if (/^[,，]\s*[\]}]/.test(text.slice(offset))) return mend("最后一项的后面不能有逗号。", " ");
    const meant = HALF_WIDTH[found] ?? found.normalize("NFKC");
    return mend(meant === " " ? "这一行有全角空格，请删掉。" : `“${found}”要写成英文的“${meant}”。`, meant);
  });
}

/** Undefined if nothing more can be checked. */
export function parseCourse(typed: string, fault: Fault): CourseFile | undefined {
  // Mending moves no character.
  const lineOf = ({ offset }: { offset: number }) => typed.slice(0, offset).split("\n").length;
  const refuse = (at: { offset: number }, problem: string) => void fault(lineOf(at), problem);
  const text = mendSlips(typed, (offset, problem) => refuse({ offset }, problem));
  const shown = ({ offset, length }: Node) =>
    typed.slice(offset, offset + Math.min(length, 40)).split("\n")[0];

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (!text.trim()) return refuse({ offset: 0 }, "文件是空的。");
  if (errors.length > 0) {
    const near = typed.slice(errors[0].offset).split("\n")[0].slice(0, 20);
    const advice = /^\/[/*]/.test(near) ? "JSON 里不能写注释" : "请看它前面是不是少了逗号、引号或括号";
    return refuse(errors[0], `不是合法的 JSON，读到${near ? `“${near}”` : "结尾"}时出错：${advice}。`);
  }

  function fieldsOf(node: Node, known: string[], needed: string[], owner: string): Record<string, Node> {
    const fields: Record<string, Node> = {};
    if (node.type !== "object") return (refuse(node, `${owner}应当写成 { "${needed[0]}": … }。`), fields);
    const meant: string[] = [];
    for (const [key, value] of node.children!.map(({ children }) => children!)) {
      const near = closest(key.value.toLowerCase(), known);
      if (!known.includes(key.value)) {
        const isNear = distance(key.value.toLowerCase(), near) <= 2;
        if (isNear) meant.push(near);
        const advice = isNear ? `是不是想写 "${near}"？` : `可以写的有 ${known.join("、")}。`;
        refuse(key, `${owner}里有不认识的 ${shown(key)}。${advice}`);
      } else if (fields[key.value]) refuse(key, `${owner}里的 "${key.value}" 写了两次。`);
      else fields[key.value] = value;
    }
    for (const key of needed.filter((one) => !fields[one] && !meant.includes(one)))
      refuse(node, `${owner}缺少 "${key}"${key === "version" ? `，请加上 "version": ${VERSION}` : ""}。`);
    return fields;
  }

  function textOf(node: Node | undefined, name: string, mayBeEmpty = false): string {
    if (node && node.type !== "string") refuse(node, `${name}应当是带引号的文字，现在是 ${shown(node)}。`);
    else if (node && !mayBeEmpty && !node.value.trim()) refuse(node, `${name}不能是空的。`);
    return node?.type === "string" ? node.value.replace(/\p{Cc}+/gu, " ").trim() : "";
  }

  function itemsOf(node: Node | undefined, name: string, example: string): Node[] | undefined {
    if (!node || node.type === "array") return node?.children;
    return refuse(node, `${name}应当是方括号里的列表，例如 ${example}，现在是 ${shown(node)}。`);
  }

  function numbersOf(node: Node | undefined, name: string): Numbers | undefined {
    const list: number[] = [];
    const items = itemsOf(node, name, "[1, 3]");
    for (const item of items ?? []) {
      const number = item.type === "string" && /^\d+$/.test(item.value) ? Number(item.value) : item.value;
      if (number !== item.value) refuse(item, `${name}里的 ${shown(item)} 不要加引号，写成 ${number}。`);
      if (!Number.isInteger(number)) refuse(item, `${name}里只能写整数，不能写 ${shown(item)}。`);
      else if (list.includes(number)) refuse(item, `${name}里的 ${number} 写了两次。`);
      else list.push(number);
    }
    return items && { list, line: lineOf(node!) };
  }

  function entryOf(node: Node, index: number): Entry[] {
    const owner = `lessons 第 ${index + 1} 项`;
    const fields = fieldsOf(node, ["notebook", "title", "sections", "exercises"], ["notebook"], owner);
    const notebook = textOf(fields.notebook, `${owner}的 notebook `).replaceAll("\\", "/");
    const [sections, exercises] = ["sections", "exercises"].map((key) =>
      numbersOf(fields[key], `${owner}的 ${key} `),
    );
    if (fields.sections?.type === "array" && fields.sections.children!.length === 0)
      refuse(fields.sections, `${owner}的 sections 是空的。请至少选一节；全部都要，就不写 sections。`);
    const title = textOf(fields.title, `${owner}的 title `);
    if (!notebook) return [];
    const line = lineOf(fields.notebook);
    return [
      {
        place: index + 1,
        line,
        notebook,
        title,
        sections: sections?.list.length ? sections : undefined,
        exercises,
      },
    ];
  }

  const version = root!.children?.find(({ children }) => children?.[0]?.value === "version")?.children![1];
  if (version?.type === "number" && version.value > VERSION)
    return refuse(version, `这个文件的 version 是 ${version.value}，来自更新版本的 evalbook，请先升级。`);
  if (version && version.value !== VERSION)
    refuse(version, `version 应当是 ${VERSION}，不加引号，现在是 ${shown(version)}。`);
  const keys = ["version", "title", "lessons"];
  const fields = fieldsOf(root!, [...keys, "teacher", "timetable"], keys, "课程文件");
  const lessons = itemsOf(fields.lessons, "lessons ", '[{ "notebook": "../01-hold-out.ipynb" }]');
  if (lessons?.length === 0) refuse(fields.lessons, "lessons 是空的，请至少写一课。");
  const timetable = itemsOf(fields.timetable, "timetable ", '["第一节课：……"]') ?? [];
  return {
    title: textOf(fields.title, "title "),
    teacher: textOf(fields.teacher, "teacher ", true),
    timetable: timetable.map((line) => textOf(line, "timetable 的每一项")),
    entries: (lessons ?? []).flatMap(entryOf),
  };
}
