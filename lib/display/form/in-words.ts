/** A tool's page draws controls. JupyterLab has none, so each is also a few lines that say what to write. */
import { FORM_MIME, type FormChoice, type FormItem, type FormQuestion } from "../../core/form";
import { prose } from "../audit";
import { show } from "../output";

const MOST_LISTED = 30;

const code = (value: unknown): string => JSON.stringify(value);
const keyIn = (key: string): string => (/^\w+$/.test(key) ? key : code(key));

function listed(choices: FormChoice[]): string {
  const first = choices
    .slice(0, MOST_LISTED)
    .map(({ label, value }) => (label === value ? code(value) : `${code(value)}（${label}）`));
  return first.join("、") + (choices.length > MOST_LISTED ? ` 等 ${choices.length} 个` : "");
}

function questionLines(key: string, { option, about, text, choices, examples = [] }: FormQuestion): string[] {
  const entry = (value: unknown) => code(about === undefined ? value : { [about]: value });
  return [
    text,
    ...examples,
    ...choices.map(({ label, value }) => `${label}：在 ANSWERS 里写 ${key}: { ${option}: ${entry(value)} }`),
  ];
}

/** A heading, and the points under it. */
function linesOf(item: FormItem): string[][] {
  switch (item.kind) {
    case "files":
    case "text":
    case "one":
    case "many": {
      const isList = item.kind === "many" || (item.kind === "files" && item.isMultiple);
      const what =
        "choices" in item ? listed(item.choices) : item.kind === "files" ? "文件的路径" : "一段文字";
      const how = `在 ANSWERS 里写 ${keyIn(item.key)}，现在是 ${code(item.value)}。可以填${isList ? "一个数组，每项是" : ""}：${what}`;
      return [[item.label, ...(item.hint ? [item.hint] : []), how]];
    }
    case "button":
      return item.value
        ? []
        : [[item.label, `填好上面各项，在 ANSWERS 里写 ${item.key}: true，再重新运行。`]];
    case "questions":
      return [
        ...item.questions.map((question) => questionLines(item.key, question)),
        ...(item.notes.length > 0 ? [["读取时的处理", ...item.notes]] : []),
        ...item.settled.map((question) => questionLines(item.key, question)),
      ];
    case "problem":
      return [["无法继续", item.text]];
    default:
      return [];
  }
}

export function showItem(item: FormItem): void {
  const words = prose((text) => [
    ...("title" in item ? [`### ${text(item.title)}`] : []),
    ...linesOf(item).map(([head, ...points]) =>
      [`**${text(head)}**\n`, ...points.map((point) => `- ${text(point)}`)].join("\n"),
    ),
  ]);
  show({ [FORM_MIME]: item, ...words });
}
