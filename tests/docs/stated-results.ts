// A statement in an example may state its result in a comment:
//   range(3); // [0, 1, 2]
//   const { low, high } = wilsonInterval(45, 50); // about [0.786, 0.957], the interval
//   for (const { test } of splits) console.log(test.length); // 15
// A comment that does not begin with a value is prose.
import ts from "typescript";

const BEGINS_WITH_VALUE = /^(about )?([[{"]|-?\d|(true|false|null)\b)/;
const MARK = "stated result ";

/** The first cell of a notebook whose cells come from `instrument`. */
export const PRELUDE = `const reportResult = (id: number, value: unknown) => console.log("${MARK}" + JSON.stringify([id, value],
  (_, part) => (ArrayBuffer.isView(part) || part instanceof Set ? Array.from(part as any) : part)));`;

/** Makes the code report each result that it states, and adds those statements to `stated`. */
export function instrument(code, stated) {
  const file = ts.createSourceFile("example.ts", code, ts.ScriptTarget.Latest, true);
  const edits = [];
  const visit = (node) => {
    const isSimple = ts.isExpressionStatement(node) || ts.isVariableStatement(node);
    const comment = isSimple && /^[ \t]*\/\/ (.*)/.exec(code.slice(node.end))?.[1];
    if (!comment || !BEGINS_WITH_VALUE.test(comment)) return void ts.forEachChild(node, visit);
    const id = stated.push({ statement: node.getText(), comment }) - 1;
    edits.push({ node, text: reporting(node, id) });
  };
  visit(file);
  return edits.reduceRight(
    (text, edit) => text.slice(0, edit.node.getStart()) + edit.text + text.slice(edit.node.end),
    code,
  );
}

/** An expression gives its value, a declaration what it names, and `console.log` its line. */
function reporting(node, id) {
  if (ts.isVariableStatement(node)) {
    const { name } = node.declarationList.declarations.at(-1);
    const names = ts.isObjectBindingPattern(name)
      ? name.elements.map((element) => element.name.getText())
      : [name.getText()];
    return `${node.getText()} reportResult(${id}, ${names.length > 1 ? `[${names}]` : names[0]});`;
  }
  const { expression } = node;
  if (!isLog(expression.getText())) return `reportResult(${id}, (${expression.getText()}));`;
  return `reportResult(${id}, [${expression.arguments.map((argument) => argument.getText())}]);`;
}

const isLog = (code) => code.startsWith("console.log(");

/** The value that a comment begins with: its longest start, up to a comma or colon, that is a literal. */
function valueIn(text) {
  const ends = [...text.matchAll(/[,:;] |[，：]|$/g)].map(({ index }) => index).reverse();
  for (const literal of ends.map((end) => text.slice(0, end))) {
    const { config, error } = ts.parseConfigFileTextToJson("", `{ "values": [${quoteKeys(literal)}] }`);
    if (!error) return { values: config.values, literal };
  }
}

const quoteKeys = (literal) =>
  literal.replace(/"(?:\\.|[^"])*"|(\w+)(?=:)/g, (all, key) => (key ? `"${key}"` : all));

function agrees(got, wanted, tolerance) {
  if (typeof wanted === "number") return typeof got === "number" && Math.abs(got - wanted) <= tolerance;
  if (typeof wanted !== "object" || wanted === null) return got === wanted;
  if (typeof got !== "object" || got === null || Array.isArray(got) !== Array.isArray(wanted)) return false;
  const keys = Object.keys(wanted);
  return (
    Object.keys(got).length === keys.length && keys.every((key) => agrees(got[key], wanted[key], tolerance))
  );
}

/** Compares what the instrumented code printed with what it stated. "about" allows rounding to the digits shown. */
export function findWrongResults(stated, printed) {
  const reports = [...printed.matchAll(new RegExp(`^${MARK}(.*)`, "gm"))].map(([, json]) => JSON.parse(json));
  return stated.flatMap(({ statement, comment }, id) => {
    const fault = (problem) => [`${statement} // ${comment}\n${problem}`];
    const text = comment.replace(/^about /, "");
    // console.log sets its values apart by spaces.
    const read = valueIn(isLog(statement) ? text.replace(/(?<=[\d\]"]) (?=[-\d["])/g, ", ") : text);
    if (!read) return fault('Write the result as a literal, such as "[1, 2]" or "about 0.94, the mean".');
    const wanted = isLog(statement) || read.values.length > 1 ? read.values : read.values[0];
    const decimals = Math.max(0, ...(read.literal.match(/(?<=\.)\d+/g) ?? []).map(({ length }) => length));
    const tolerance = text === comment ? 1e-9 : 0.5 * 10 ** -decimals;
    const results = reports.filter(([from]) => from === id).map(([, value]) => value);
    if (results.length === 0) return fault("It never ran.");
    const wrong = results.findIndex((got) => !agrees(got, wanted, tolerance));
    return wrong < 0 ? [] : fault(`It gives ${JSON.stringify(results[wrong])}.`);
  });
}
