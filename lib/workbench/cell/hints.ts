/** One line of Chinese for a student, under the commonest errors. */
import { habitHint, OPTIONS, ourNameFor } from "./habits";
import { FOR_OF, isForInSlip, pythonSyntaxHint } from "./python";
import { bold } from "./report";

/** What Node gives a cell, and a browser does not. */
export const NODE_GLOBALS = "require process Buffer global __dirname __filename setImmediate".split(" ");

export interface Slip {
  /** The error's name and message. */
  name: string;
  message: string;
  /** The line of the cell that it points at, and for a syntax error the character. */
  line: string;
  character?: string;
  /** That line's cell. */
  source?: string;
  /** The names that the library exports. */
  libraryNames: string[];
  /** The names that a cell tagged `parameters` has declared. */
  parameters?: string[];
  inBrowser: boolean;
}

const HALF_WIDTH: Record<string, string> = {
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "【": "[",
  "】": "]",
  "。": ".",
  "、": ",",
};
const FROM_PYTHON: Record<string, string> = {
  print: "console.log(…)",
  len: "数组或字符串的 .length",
  True: "true",
  False: "false",
  None: "null",
  np: '普通的数组，以及 "evalbook" 里的 mean、std、sum、range',
  pd: '"evalbook" 里的 readTable 和 DataFrame',
  plt: '"evalbook" 里的 plot(lineChart({ … }))',
};
const NEEDS_NODE = "这要用到 Node，在浏览器里运行不了。可以点“下载笔记本”，到 JupyterLab 里运行。";

function syntaxHint({ line, character = "" }: Slip): string {
  const half = HALF_WIDTH[character] ?? character.normalize("NFKC");
  if (half !== character) return `“${character}”是全角符号。请切换到英文输入法，改成 ${half}`;
  return pythonSyntaxHint(line) ?? "这里有语法错误。看看这一行和上一行的括号、引号是否成对，有没有漏掉逗号。";
}

function nameHint(name: string, { line, libraryNames, inBrowser }: Slip): string {
  if (Object.hasOwn(FROM_PYTHON, name))
    return `${name} 是 Python 的写法，TypeScript 里用 ${FROM_PYTHON[name]}。`;
  if (/\bfor\s*\(\s*(\S+)\s+in\s/.exec(line)?.[1] === name) return FOR_OF;
  const isKeyword = line
    .split(/[(,]/)
    .slice(1)
    .some((part) => /^\s*(\w+)\s*=[^=>]/.exec(part)?.[1] === name);
  if (isKeyword && !/\bfor\s*\(/.test(line)) return OPTIONS;
  // A handout runs the cells above by itself.
  const runFirst = (cell: string): string => (inBrowser ? "" : `先运行${cell}，或者`);
  if (libraryNames.includes(name))
    return `${name} 还没有导入。请${runFirst("开头的导入格")}在这一格开头加上 import { ${name} } from "evalbook";`;
  if (inBrowser && NODE_GLOBALS.includes(name)) return NEEDS_NODE;
  const ours = line.includes(`${name}(`) && ourNameFor(name, libraryNames);
  if (ours)
    return `${name} 还没有定义。库里对应的函数叫 ${ours}，用 import { ${ours} } from "evalbook"; 导入。`;
  const order = inBrowser ? "定义它的那一格要放在前面" : "如果它来自别的格，请先运行那一格";
  return `${name} 还没有定义。${order}；再检查拼写和大小写，新的变量要用 const 或 let 声明。`;
}

const FIT_GIVES_MODEL =
  "fit 不改变学习器，而是返回模型：const model = await learner.fit(data)，再用 model 预测。";
const UNKNOWN_NAME =
  /^(\S+) is not defined|^Can't find variable: (\S+)|^(?:Cannot find name|No value .* shorthand property) '(.+?)'/;

/** By the messages of TypeScript, V8, SpiderMonkey and JavaScriptCore, and of the library. */
const BY_MESSAGE: [RegExp, string][] = [
  [/^Property '(predict|predictProba|transform)' does not exist/, FIT_GIVES_MODEL],
  // With no types, a learner and the promise of a model fail alike.
  [
    /\.(predict|predictProba|transform) is not a function/,
    `是不是漏了 await，或者把学习器当成了模型？${FIT_GIVES_MODEL}`,
  ],
  [/only allowed within async functions/, "函数里用了 await，就要在这个函数的前面写上 async。"],
  [/^This handout does not hold the module/, `讲义里没有这个模块。${NEEDS_NODE}`],
  [/cannot run WebAssembly/, "这个浏览器太旧，请换用较新的 Chrome、Edge、Firefox 或 Safari。"],
  [/Maximum call stack|too much recursion/, "函数一直在调用自己。检查递归有没有终止条件。"],
  [
    /properties of (undefined|null)|can't access property|(undefined|null) is not an object/,
    "点号或方括号前面的值是空的（undefined 或 null）。检查下标是否越界、名字是否拼错、是否漏了 await。",
  ],
];

export function hintFor(slip: Slip): string | undefined {
  const { name, message, line, character, source = "", inBrowser } = slip;
  if (/^Shorthand property assignments|^Did you mean to use a ':'/.test(message)) return OPTIONS;
  if (character !== undefined) return syntaxHint(slip);
  const unknown = ["ReferenceError", "TypeScriptError"].includes(name) && UNKNOWN_NAME.exec(message);
  if (unknown) return nameHint(unknown[1] ?? unknown[2] ?? unknown[3], slip);
  const constant = /^Cannot assign to '(.+)' because it is a constant/.exec(message)?.[1];
  if (constant && slip.parameters?.includes(constant))
    return `${constant} 是参数。请到标着“参数”的那一格里改它的值，再从那一格起重新运行。`;
  if (inBrowser && /^(Failed to fetch|Load failed|NetworkError)/.test(message)) {
    return "讲义不联网，代码发不出任何请求。";
  }
  if (message.includes("`await` missing"))
    return "是不是漏了 await？fit、predict、crossValidate 等前面要写 await，才能拿到结果。";
  if (isForInSlip(message, line, source)) return FOR_OF;
  return habitHint(message, line) ?? BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1];
}

/** The line of a traceback that holds the hint, or no line. */
export function hintLines(slip: Slip): string[] {
  const hint = hintFor(slip);
  return hint ? [`${bold("提示：")}${hint}`] : [];
}
