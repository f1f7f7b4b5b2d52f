/** The form of 评估结果: from files to the options of `evaluatePredictions`. */
import type { DataFrame } from "../../core/danfo";
import { DataError, quote } from "../../core/question";
import { cellsOf } from "../../own-data/read/frame-columns";
import { usualId } from "../../own-data/results/logs";
import type { EvaluatePredictionsOptions } from "../../own-data/results/options";
import { readResults } from "../../own-data/results/read-results";
import { type DecidingMetric, METRIC_NAMES } from "../../own-data/results/result";
import type { Form } from "../form/form";

/** The columns to choose roles among, and the table once it is known which are needed. */
interface Results {
  columns: string[];
  /** Known already where the results were paired. */
  models?: string[];
  scores?: Record<string, string>;
  table(keep: string[]): Promise<DataFrame>;
}

const METRICS: [DecidingMetric, string][] = [
  ["accuracy", "分类、答题"],
  ["balancedAccuracy", "类别不均衡时"],
  ["f1", "两个类别"],
  ["macroF1", "多个类别"],
  ["rocAuc", "要有得分"],
  ["averagePrecision", "要有得分"],
  ["brierScore", "要有概率"],
  ["logLoss", "要有概率"],
  ["meanAbsoluteError", "回归"],
  ["rootMeanSquaredError", "回归，大错更要紧"],
  ["meanAbsolutePercentageError", "回归，真实值里没有 0"],
];

/** A file for each model, or one long table whose column `model` names them. */
function askForPairing(form: Form, paths: string[], frames: DataFrame[], model: string | null): Results {
  form.step("按编号配对");
  const fields = [...new Set(frames.flatMap((frame) => frame.columns))].filter((name) => name !== model);
  const shared = fields.filter((name) => frames.every((frame) => frame.columns.includes(name)));
  const inOrder = { label: "没有编号，按顺序配对", value: false as const };
  const id = form.one<string | false>("id", "哪一列是样本或题目的编号？", [...shared, inOrder], {
    initial: usualId(shared) === null ? false : usualId(shared),
  });
  const [files, values]: [string[], string[]] = [[], []];
  frames.forEach(({ columns }, k) => {
    const file = `第 ${k + 1} 个文件（${paths[k].split(/[\\/]/).pop()}）`;
    const hint = k === 0 ? "真实值单独存在一个文件里的话，就叫它“真实值”，下一步再选它。" : undefined;
    if (!model)
      files.push(form.text(`name${k + 1}`, `${file}是哪个模型？`, { initial: `模型${k + 1}`, hint }));
    const label = `${model ? "" : `第 ${k + 1} 个文件里，`}哪一列是预测、对错或评分？`;
    values.push(
      form.one(`value${k + 1}`, label, columns, { initial: columns.find((name) => name === values[0]) })!,
    );
  });
  const score = form.one("score", "哪一列是得分或概率？", fields, {
    optional: true,
    hint: "只用于两个类别的分类。",
  });
  form.wait();
  const twice = files.find((name, k) => files.indexOf(name) < k);
  if (twice)
    throw new DataError(
      "askForResults",
      "two files have one name.",
      `有两个文件都叫${quote(twice)}。请给它们起不同的名字。`,
    );

  const named = <T>(items: T[]): Record<string, T> =>
    Object.fromEntries(files.map((name, k) => [name, items[k]]));
  const models = model
    ? [
        ...new Set(
          cellsOf(frames[0], model)
            .flatMap((name) => name ?? [])
            .map(String),
        ),
      ]
    : files;
  const scored = models.filter((_, k) => frames[model ? 0 : k].columns.includes(score!));
  const [source, options] = model
    ? [frames[0], { model, value: values[0] }]
    : [named(frames), { value: named(values) }];
  return {
    columns: fields.filter((name) => name !== score && !values.includes(name)),
    models,
    scores: Object.fromEntries(scored.map((name) => [name, `${name}_${score}`])),
    table: (keep) =>
      form.ask("pairing", (answers) =>
        readResults(source, {
          ...options,
          id: id || null,
          score,
          keep: keep.filter((name) => !models.includes(name)),
          ...answers,
        }),
      ),
  };
}

async function askForFiles(form: Form): Promise<Results & { frames: DataFrame[] }> {
  form.step("选择文件");
  const hint =
    "CSV、Excel（.xlsx）、JSON 或 JSONL。可以是一张表，也可以每个模型一个文件。还没有文件，请看页末。";
  const paths = form.files("files", "模型在测试集上的结果", { hint });
  const frames: DataFrame[] = [];
  for (const [k, path] of paths.entries())
    frames.push((await form.table(`table${k + 1}`, path, { asksAboutColumns: false })).frame);
  if (frames.length > 1) return { frames, ...askForPairing(form, paths, frames, null) };
  const [{ columns }] = frames;
  const model = form.one("model", "有没有一列写着模型的名字？", columns, {
    optional: true,
    hint: "几个模型的结果上下叠放时才选。每个模型各占一列的话，跳过这一问。",
  });
  return {
    frames,
    ...(model ? askForPairing(form, paths, frames, model) : { columns, table: async () => frames[0] }),
  };
}

/**
 * The form of the tool 评估结果. It asks for files and for each column's role, pairs the files where there are
 * several, and gives the options of `evaluatePredictions`.
 *
 * @example
 * await runTool({ files: ["../data/example-predictions.csv"] }, async (form) => {
 *   const result = await evaluatePredictions(await askForResults(form));
 *   form.report(() => showEvaluation(result, "report"));
 * });
 */
export async function askForResults(form: Form): Promise<EvaluatePredictionsOptions> {
  const { columns, frames, ...results } = await askForFiles(form);
  form.step("说明各列的角色");
  const none = { label: "没有：结果已经是对错或评分", value: false as const };
  const truth = form.one<string | false>("truth", "哪一列是真实值（标准答案）？", [
    ...columns,
    ...(results.models ?? []),
    none,
  ]);
  const others = (results.models ?? columns).filter((name) => name !== truth);
  const models = form.many("models", results.models ? "评估哪几个模型？" : "哪几列是模型的结果？", others, {
    initial: results.models && others,
    hint: results.models ? undefined : "每个模型一列：预测、对错或评分。只有得分或概率的话，就选得分。",
  });

  const scores = Object.fromEntries(
    Object.entries(results.scores ?? {}).filter(([name]) => truth && models.includes(name)),
  );
  if (
    truth &&
    !results.models &&
    new Set(cellsOf(frames[0], truth).filter((cell) => cell !== null)).size === 2
  ) {
    for (const name of models) {
      const column = form.one(`scores ${name}`, `哪一列是${quote(name)}的得分或概率？`, others, {
        optional: true,
      });
      if (column) scores[name] = column;
    }
  }
  const group = form.one("group", "哪一列标明病人、用户或文章？", columns, {
    optional: true,
    hint: "好几行出自同一个对象时，一定要选：它们合起来只算一个独立的样本。",
  });
  const slices = form.many("slices", "要按哪些列分项来看？", columns, {
    optional: true,
    hint: "比如学科、难度、性别。",
  });
  const choices = METRICS.map(([value, use]) => ({ value, label: `${METRIC_NAMES[value]}（${use}）` }));
  const usual = { label: "默认（分类看准确率，回归看平均绝对误差）", value: false as const };
  const metric =
    truth &&
    form.one<DecidingMetric | false>("metric", "按哪个指标下结论？", [usual, ...choices], {
      initial: false,
      hint: "请在看到结果之前定好。",
    });
  const directions = [
    { label: "越大越好（对错、评分）", value: true },
    { label: "越小越好（误差、耗时、名次）", value: false },
  ];
  const greaterIsBetter =
    truth === false ? form.one("greaterIsBetter", "数值越大越好吗？", directions, { initial: true }) : null;
  form.button("start", "开始评估");

  form.step("回答只有你知道的问题");
  const data = await results.table([truth, group, ...slices].filter((name) => typeof name === "string"));
  return {
    data,
    models,
    truth: truth || null,
    scores,
    group,
    slices,
    metric: metric || null,
    greaterIsBetter: greaterIsBetter ?? true,
  };
}
