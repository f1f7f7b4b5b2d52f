/** What to write here, for a student who writes what scikit-learn would take. */

/** The names that differ from ours by more than their spelling or a suffix. */
const RENAMED = new Map([
  ["crossval", "crossValidate"],
  ["makepipeline", "pipeline"],
  ["countvectorizer", "ngramFeaturizer"],
  ["dummy", "majorityClass"],
  ["ttestrel", "pairedTTest"],
  ["readcsv", "readTable"],
]);

/** The library's name for a name of scikit-learn's, such as `roc_auc_score` or `DecisionTreeClassifier`. */
export function ourNameFor(name: string, libraryNames: string[]): string | undefined {
  const fold = (text: string) => text.toLowerCase().replace(/^neg_|_|(classifier|score|cv)$/g, "");
  return (
    RENAMED.get(fold(name)) ?? libraryNames.find((ours) => /^[a-z]/.test(ours) && fold(ours) === fold(name))
  );
}

export const OPTIONS =
  "选项要放进一个对象，写成 名字: 值，如 kFold({ nSplits: 5 })、crossValidate(learner, data, { cv })。";
const SCORING =
  "scoring 要写函数，不加引号，如 scoring: f1、scoring: rocAuc；" +
  '多个指标写成 scoring: { accuracy, f1 }。这些函数要先从 "evalbook" 导入。';
const DATASET =
  "X 和 y 要放进一个对象：learner.fit({ X, y })、crossValidate(learner, { X, y })、trainTestSplit({ X, y })。";
const TEXT =
  "模型只接受数字，文字要先在 pipeline 里转换：句子用 pipeline(ngramFeaturizer(), logisticRegression())，" +
  '类别列用 pipeline(columnTransformer([["类别", oneHotEncoder(), ["列名"]], …]), logisticRegression())。';
const ARRAYS =
  "数组没有 NumPy 和 Python 列表的方法。请写 mean(a)、std(a)、sum(a)、a.length、a.push(x)；" +
  'mean、std、sum 要先从 "evalbook" 导入。';
const NO_CALL = "评估结果的 mean、std 和数组的 length 都是数，不是函数，后面不加括号：r.mean、a.length。";

/**
 * The first that fits is the hint. A message is TypeScript's or, where types are not checked, the library's or
 * the browser's. Where it could have another cause, the line of code must fit too.
 */
const HABITS: [message: RegExp, hint: string, line?: RegExp][] = [
  [/\bscoring(\.\S+)? is ("|an array)|property 'scoring' are incompatible\.\s+Type 'string/, SCORING],
  [/^Type 'string(\[\])?' is not assignable|^No overload/, SCORING, /\bscoring\s*:[\s\w:,[{]*["'`]/],
  [
    /ype 'Series' is (not assignable|missing)| is Series\d* \{/,
    '表的一列不是数组，后面要加 .values：frame.column("列名").values。',
  ],
  [
    /ype 'DataFrame' is (not assignable to parameter of type '\w*Dataset|missing .*: length)|it is (\{ X: )?DataFrame\d* \{/,
    '表格要先变成数据集：const data = toDataset(frame, { label: "标签列" })，再把 data 交给模型。',
  ],
  [/\brow \d+(, column \d+)? is ("|\{ [^}]*: ')|'string' is not assignable to type 'NumericRow'/, TEXT],
  [/'string( \| number)?' is not assignable to type 'number(\[\])?'/, TEXT, /\bX\s*:|\.(fit|predict\w*)\(/],
  [/the data must be \{ X, y \}|\[\]' is not assignable to parameter of type '\w*Dataset</, DATASET],
  [
    /^Expected \S+ arguments, but got|it was given \[/,
    DATASET,
    /(\.fit|\.split|trainTestSplit|crossVal\w+)\(.*\b_?[Xy](_?[a-zA-Z]+)?\s*[,)]/,
  ],
  [/\bfit(: )?\(X\b[^)]*, y\b/, "自己写的 fit 只有一个参数，X 和 y 都在里面：fit({ X, y }) { … }。"],
  [/^Expected 1 arguments, but got 2/, DATASET, /\.fit\([^)]*,/],
  [
    /^Expected 2 arguments|^gridSearch: (the first argument|there is no option)|parameter of type '\(/,
    "gridSearch 这样写：gridSearch(({ maxDepth }) => decisionTree({ maxDepth }), { paramGrid: { maxDepth: [1, 3] } })。",
    /\bgridSearch\(/,
  ],
  [
    /parameter of type '(number\[\]|NumericRow)\[\]'|row 0 is [\d-]|Use an array of rows/,
    "predict 要的是由若干行组成的数组：一行写 model.predict([row])，一个数据集写 model.predict(data.X)。",
    /\.predict(Proba)?\(/,
  ],
  [/no properties in common with type '\w+Options|options go in one object|goes inside the options/, OPTIONS],
  [
    /^Cannot assign to|Assignment to constant|assignment to const|readonly property|there is no option/,
    OPTIONS,
    /\w\((.*,)?\s*\w+\s*=[^=>]|^\s*\w+\s*=[^=>;]*,\s*$|^\s*(\w+)\s*=\s*\2\b[\s);]*$/,
  ],
  [
    /\bfit_?[tT]ransform'? (does not exist|is not a function)/,
    "没有 fit_transform，要分两步：const fitted = await step.fit({ X, y })，再 await fitted.transform(X)。",
  ],
  [
    /'\w+_\w+' does not exist in type '\w+Options|no option "\w+_\w+"|\b(predict_proba|coef_|intercept_|classes_)'? (does not|is not)/,
    "这里的名字不带下划线：n_splits 写成 nSplits，predict_proba 写成 predictProba，coef_ 写成 coef。",
  ],
  [
    /^Property 'score' does not exist|\.score is not a function/,
    "模型没有 score 方法。先预测，再算指标：accuracy(y, await model.predict(X))。",
    /\.score\(/,
  ],
  [/Type 'Number' has no call signatures|\.length is not a function/, NO_CALL, /\.(mean|std|length)\(/],
  // With no types, a result and an array fail alike.
  [/\.(mean|std) is not a function/, NO_CALL + ARRAYS],
  [/'(mean|std|sum|append|shape)' does not exist on type '.*\[\]'|\.(sum|append) is not a function/, ARRAYS],
  [/undefined/, ARRAYS, /\bX\w*\.shape\[/],
  [
    /iterator|iterable/,
    "trainTestSplit 返回一个对象：const { train, test } = trainTestSplit({ X, y })，再用 train.X、test.y。",
    /\]\s*=\s*trainTestSplit\(/,
  ],
  [
    /parameter of type 'Step'|which has no fit/,
    "pipeline 的各步直接依次写出，不用数组，也不起名字：pipeline(standardScaler(), logisticRegression())。",
    /\bpipeline\(\s*\[/,
  ],
  [
    /=> \w+' is not assignable to parameter of type '\w*Learner|the learner is a function|with the 'new' keyword/,
    "学习器由调用函数得到，要带括号，不写 new：decisionTree()。",
  ],
];

export function habitHint(message: string, line: string): string | undefined {
  return HABITS.find(([said, , written]) => said.test(message) && (written?.test(line) ?? true))?.[1];
}
