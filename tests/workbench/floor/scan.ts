/** Finds, in built code, what is newer than the floor. Each finding is a short name. */
import { type AnyNode, type ecmaVersion, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import * as css from "css-tree";
import loadWabt from "wabt";
import { BUILT_INS, data, featureAt, isNew, labelOf } from "./compat";

const newOnes = BUILT_INS.filter(({ feature }) => isNew(feature));
const NEW_LABELS = new Set(newOnes.map(labelOf).map((label) => label.replace(/^Window\./, "")));
// MDN dates the prototype that all iterators share, and not the global.
NEW_LABELS.add("Iterator");

/** Built code has no types, so a member counts by its name: one that nothing at the floor has. */
const OLD_NAMES = new Set(BUILT_INS.filter(({ feature }) => !isNew(feature)).map(({ name }) => name));
const NEW_MEMBERS = new Set(
  newOnes
    .filter(
      ({ owner, name }) =>
        owner && !NEW_LABELS.has(owner.split(".")[0]) && !NEW_LABELS.has(owner) && !OLD_NAMES.has(name),
    )
    .map(({ name }) => name),
);

/** A string, or a template with a letter for each gap. */
function textOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join("a");
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

/** esbuild turns a literal that is too new for its target into such a call, which fails only when it runs. */
function inRegExpCall([pattern, flags]: AnyNode[]): string[] {
  const [source = "", letters = ""] = [textOf(pattern), textOf(flags)];
  const features = {
    unicode_sets: letters.includes("v"),
    modifier: /(?<!\\)\(\?(?=[ims-])[ims]*-?[ims]*:/.test(source),
    duplicate_names: /\(\?<(\w+)>.*\(\?<\1>/.test(source),
  };
  return Object.keys(features).flatMap((name) => (features[name] ? `RegExp ${name}` : []));
}

const keyOf = (node: AnyNode): string | undefined =>
  node.computed ? textOf(node.key) : (node.key?.name ?? textOf(node.key));

/** The members that a node uses: by a dot, or by giving an element a property or an attribute. */
function membersUsedBy(node: AnyNode): (string | undefined)[] {
  if (node.type === "MemberExpression") return [node.computed ? textOf(node.property) : node.property.name];
  const method = node.callee?.property?.name;
  // The attribute `role` is far older than the property.
  if (/^(set|toggle)Attribute$/.test(method))
    return [textOf(node.arguments[0])].filter((name) => name !== "role");
  return method === "assign"
    ? node.arguments.slice(1).flatMap((one) => one.properties?.map(keyOf) ?? [])
    : [];
}

/** Those that a node gives to an object of the code's own. Such a name is taken to mean that member throughout. */
function membersMadeBy(node: AnyNode, parent: AnyNode | undefined): (string | undefined)[] {
  if (node.type === "ClassBody") return node.body.map(keyOf);
  if (node.type === "ObjectExpression") {
    return parent?.callee?.property?.name === "assign" ? [] : node.properties.map(keyOf);
  }
  const isOwn = node.type === "AssignmentExpression" && node.left.object?.type === "ThisExpression";
  return isOwn ? membersUsedBy(node.left) : [];
}

/** `year` is that of the newest syntax allowed, in regular expressions too. */
export async function newInScript(code: string, year: ecmaVersion): Promise<string[]> {
  const found = new Set<string>();
  const modules: Buffer[] = [];
  let program: AnyNode;
  try {
    program = parse(code, {
      ecmaVersion: year,
      allowAwaitOutsideFunction: year >= 2022,
      allowImportExportEverywhere: true,
    });
  } catch (error) {
    return [`syntax: ${code.slice(Math.max(0, error.pos - 20), error.pos + 20)}`];
  }
  const [used, made] = [new Set<string | undefined>(), new Set<string | undefined>()];
  fullAncestor(program, (node: AnyNode, _, ancestors) => {
    membersMadeBy(node, ancestors.at(-2)).forEach((name) => made.add(name));
    if (node.type === "Identifier" && NEW_LABELS.has(node.name)) found.add(node.name);
    if (node.type === "MemberExpression") {
      const [owner, name] = [node.object.name ?? node.object.property?.name, ...membersUsedBy(node)];
      const label = /^(window|self|globalThis)$/.test(owner) ? name : `${owner}.${name}`;
      if (NEW_LABELS.has(label)) return void found.add(label);
    }
    membersUsedBy(node).forEach((name) => used.add(name));
    if (node.callee?.name === "RegExp") inRegExpCall(node.arguments).forEach((one) => found.add(one));
    // "\0asm" in base64.
    if (textOf(node)?.startsWith("AGFzbQ")) modules.push(Buffer.from(textOf(node)!, "base64"));
  });
  for (const name of NEW_MEMBERS) if (used.has(name) && !made.has(name)) found.add(`.${name}`);
  return [...found, ...(await Promise.all(modules.map(newInWasm))).flat()];
}

/** wabt's names for the proposals, and MDN's. */
const PROPOSALS = {
  exceptions: "exception-handling",
  sat_float_to_int: "non-trapping-float-to-int-conversions",
  sign_extension: "sign-extension-operations",
  simd: "fixed-width-SIMD",
  multi_value: "multi-value",
  bulk_memory: "bulk-memory-operations",
  reference_types: "reference-types",
  tail_call: "tail-calls",
  function_references: "typedFunctionReferences",
  gc: "garbage-collection",
  memory64: "memory64",
  multi_memory: "multiMemory",
  extended_const: "extended-constant-expressions",
  relaxed_simd: "relaxed-SIMD",
};

export async function newInWasm(bytes: Uint8Array): Promise<string[]> {
  const allowed = Object.entries(PROPOSALS).map(([name, key]) => [name, !isNew(data.webassembly[key])]);
  const wabt = await loadWabt();
  try {
    wabt.readWasm(new Uint8Array(bytes), { check: true, ...Object.fromEntries(allowed) }).validate();
    return [];
  } catch (error) {
    return [`wasm: ${error.message}`];
  }
}

/** MDN files these units by family. */
function unitKey(unit: string): string {
  if (unit.startsWith("cq")) return "container_query_length_units";
  const size = { d: "dynamic", l: "large", s: "small" }[/^([dls])v/.exec(unit)?.[1]];
  return size ? `viewport_percentage_units_${size}` : unit;
}

export function newInStyles(styles: string): string[] {
  const found = new Set<string>();
  const note = (name: string, ...keys: string[]) =>
    keys.some((key) => isNew(featureAt(`css.${key}`))) && found.add(name);
  const onParseError = ({ message }: Error) => found.add(`syntax: ${message}`);
  css.walk(css.parse(styles, { parseCustomProperty: true, onParseError }), function (node) {
    const { type, name } = node;
    const property = this.declaration?.property;
    if (type === "Declaration") note(node.property, `properties.${node.property}`);
    if (type === "Identifier" && property) note(`${property}: ${name}`, `properties.${property}.${name}`);
    if (type === "Function") note(`${name}()`, `types.${name}`, `types.color.${name}`, `types.image.${name}`);
    if (type === "Dimension") note(node.unit, `types.length.${unitKey(node.unit)}`);
    // A browser drops the whole rule, so each is a finding of its own.
    if (type.startsWith("Pseudo")) note(css.generate(this.rule?.prelude ?? node), `selectors.${name}`);
    if (type === "Nth" && node.selector) note("of", "selectors.nth-child.of_syntax");
    if (type === "Atrule") note(`@${name}`, `at-rules.${name}`);
    if (type === "Feature") note(`@media ${name}`, `at-rules.media.${name}`);
    if (type === "FeatureRange") note("@media range", "at-rules.media.range_syntax");
    if (type === "NestingSelector" || (type === "Rule" && this.rule)) note("nesting", "selectors.nesting");
  });
  return [...found];
}
