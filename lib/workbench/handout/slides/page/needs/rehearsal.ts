/**
 * Goes through a notebook's statements with stand-ins for values, to find what each reads and changes. It takes
 * every branch and follows every call, so it sees a change made through another name or inside a function.
 */
import type {
  AnyNode,
  CallExpression,
  Function as FunctionNode,
  NewExpression,
  Program,
  TaggedTemplateExpression,
} from "acorn";
import { scopesIn, type Statement } from "../../../worker/exercise/names";
import { callOutside } from "./outside-calls";
import { Effects, getOrMake, newThing, type Place, type Thing } from "./things";

const RETURNED = "return";

const isNode = (value: unknown): value is AnyNode => typeof Object(value).type === "string";
const childrenOf = (node: AnyNode): AnyNode[] => Object.values(node).flat().filter(isNode);

function placeWith(names: string[], outer?: Place): Place {
  return {
    outer,
    variables: new Map(names.map((name) => [name, newThing()])),
    made: new Map(),
    inner: new Map(),
  };
}

export class Rehearsal {
  private readonly globals = new Map<string, Thing>();
  /** All modules but the library are one unknown. */
  private readonly foreign = newThing({ isForeign: true, name: "module" });
  /** A name that no cell declares may have been set on the global object. */
  private readonly world = newThing({ name: "globalThis" });
  /** The names that each function and block declares. */
  private readonly scopes = new Map<AnyNode, string[]>();
  private effects = new Effects();
  /** In one statement a function has one set of variables, however often it is called. */
  private calls = new Map<Thing, Place>();
  private entered = new Set<Thing>();

  variable(name: string): Thing {
    return getOrMake(this.globals, name, () => {
      const builtIn = newThing({ name });
      builtIn.holds.add(builtIn);
      return newThing({
        holds: new Set(/^(undefined|NaN|Infinity)$/.test(name) ? [] : [builtIn, this.world]),
      });
    });
  }

  /** Call it with each statement in turn. A value that is shown is read to its depths. */
  run({ node, declares, imported, isLibrarys }: Statement, isShown: boolean): Effects {
    const effects = (this.effects = new Effects());
    const declared = declares.map((name) => this.variable(name));
    for (const variable of declared) {
      variable.holds.clear();
      effects.writes.add(variable);
    }
    if (!node) {
      const offered = isLibrarys ? newThing({ name: imported }) : this.foreign;
      effects.fill(declared[0], [effects.fill(offered, [offered])]);
      return effects;
    }
    for (const [scope, names] of scopesIn({ type: "Program", body: [node] } as Program))
      this.scopes.set(scope, names);
    const place = placeWith([]);
    this.calls = new Map();
    // A loop, or a second call, may bring a value to code that has been passed.
    do {
      effects.hasGrown = false;
      this.entered = new Set();
      const values = this.value(node, place);
      if (isShown && node.type === "ExpressionStatement") this.parts(effects.openAll(values));
    } while (effects.hasGrown);
    return effects;
  }

  private lookUp(name: string, place: Place | undefined): Thing {
    return place ? (place.variables.get(name) ?? this.lookUp(name, place.outer)) : this.variable(name);
  }

  private make(key: unknown, place: Place, holds: Thing[], more?: Partial<Thing>): Thing {
    return this.effects.fill(
      getOrMake(place.made, key, () => newThing(more)),
      holds,
    );
  }

  /** What a dot or a loop takes out of these. */
  private parts(things: Thing[]): Thing[] {
    this.effects.change(things.filter(({ hasState }) => hasState));
    return this.effects
      .open(things)
      .flatMap((part) => (part.code?.isImplicit ? this.call(part, () => [...part.holds], things) : part));
  }

  /** What a piece of code may give. */
  private value(node: AnyNode | null | undefined, around: Place): Thing[] {
    if (!node) return [];
    const { effects } = this;
    const names = node.type.includes("Function") ? undefined : this.scopes.get(node);
    const place = names ? getOrMake(around.inner, node, () => placeWith(names, around)) : around;
    const of = (...nodes: (AnyNode | null | undefined)[]) => [
      ...new Set(nodes.flatMap((one) => this.value(one, place))),
    ];
    switch (node.type) {
      case "Identifier":
        return effects.open([this.lookUp(node.name, place)]);
      case "ThisExpression":
      case "Super":
        return effects.open([this.lookUp("this", place)]);
      case "MemberExpression":
        if (node.computed) of(node.property);
        return this.parts(of(node.object));
      case "SpreadElement":
        return this.parts(of(node.argument));
      case "ArrayExpression":
        return [this.make(node, place, of(...node.elements))];
      case "ObjectExpression":
        return [this.make(node, place, of(...node.properties), { isWritten: true })];
      case "Property":
      case "MethodDefinition": {
        if (node.computed) of(node.key);
        const values = of(node.value);
        const isImplicit =
          node.kind === "get" ||
          node.kind === "set" ||
          (node.computed && node.value.type === "FunctionExpression");
        if (isImplicit) values[0].code!.isImplicit = true;
        return values;
      }
      case "PropertyDefinition":
      case "StaticBlock":
        if (node.type === "StaticBlock" || node.static) return of(...childrenOf(node));
        return [this.make(node, place, [], { code: { node, around: place } })];
      case "ClassDeclaration":
      case "ClassExpression":
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression": {
        const own =
          "params" in node
            ? this.make(node, place, [], { code: { node, around: place } })
            : this.make(node, place, [...of(...node.body.body), ...effects.open(of(node.superClass))], {
                isWritten: true,
              });
        if (node.id && node.type.endsWith("Declaration"))
          effects.fill(this.lookUp(node.id.name, place), [own]);
        return [own];
      }
      case "VariableDeclarator":
        return this.assign(node.id, of(node.init), place, { isNew: true });
      case "AssignmentExpression":
        return this.assign(
          node.left,
          [...of(node.right), ...(node.operator === "=" ? [] : of(node.left))],
          place,
        );
      case "UpdateExpression":
        return this.assign(node.argument, [], place);
      case "ForOfStatement":
      case "ForInStatement": {
        const { left } = node;
        const items = this.parts(of(node.right));
        const isNew = left.type === "VariableDeclaration";
        this.assign(
          isNew ? left.declarations[0].id : left,
          node.type === "ForOfStatement" ? items : [],
          place,
          { isNew },
        );
        return of(node.body);
      }
      case "ReturnStatement":
      case "YieldExpression": {
        const values = of(node.argument);
        effects.fill(
          this.lookUp(RETURNED, place),
          "delegate" in node && node.delegate ? this.parts(values) : values,
        );
        return [];
      }
      case "CallExpression":
      case "NewExpression":
      case "TaggedTemplateExpression":
        return this.callAt(node, place);
      case "ImportExpression":
        return [this.foreign];
      case "UnaryExpression":
      case "BinaryExpression":
      case "TemplateLiteral":
        if ("argument" in node && node.operator === "delete") this.assign(node.argument, [], place);
        effects.openAll(of(...childrenOf(node)));
        return [];
      case "ConditionalExpression":
        of(node.test);
        return of(node.consequent, node.alternate);
      default:
        return of(...childrenOf(node));
    }
  }

  private assign(target: AnyNode | null, values: Thing[], place: Place, how = { isNew: false }): Thing[] {
    const { effects } = this;
    const into = (part: AnyNode | null, some: Thing[]) => this.assign(part, some, place, how);
    if (target?.type === "Identifier") {
      const variable = this.lookUp(target.name, place);
      if (how.isNew) effects.fill(variable, values);
      else effects.change([variable], values);
    } else if (target?.type === "MemberExpression") {
      this.value(target, place);
      effects.change(this.value(target.object, place), values);
    } else if (target?.type === "ArrayPattern" || target?.type === "ObjectPattern") {
      const parts = this.parts(values);
      for (const part of childrenOf(target)) into(part, parts);
    } else if (target?.type === "Property") {
      if (target.computed) this.value(target.key, place);
      into(target.value, values);
    } else if (target?.type === "AssignmentPattern")
      into(target.left, [...values, ...this.value(target.right, place)]);
    else if (target?.type === "RestElement") into(target.argument, [this.make(target, place, values)]);
    else if (target && "expression" in target) into(target.expression as AnyNode, values);
    return values;
  }

  private callAt(node: CallExpression | NewExpression | TaggedTemplateExpression, place: Place): Thing[] {
    const { effects } = this;
    const given = "tag" in node ? [node.quasi, ...node.quasi.expressions] : node.arguments;
    let callee = "tag" in node ? node.tag : node.callee;
    while (callee.type === "ParenthesizedExpression") callee = callee.expression;
    const member = callee.type === "MemberExpression" ? callee : undefined;
    const owner = this.value(member?.object, place);
    if (member?.computed) this.value(member.property, place);
    const called = member ? this.parts(owner) : this.value(callee, place);
    const args = given.map((one) => this.value(one, place));
    const isSpread = given.some(({ type }) => type === "SpreadElement");
    const argumentAt = (index: number) => (isSpread || index < 0 ? args.flat() : (args[index] ?? []));

    const isNew = node.type === "NewExpression" || callee.type === "Super";
    const members = isNew ? effects.open(called.filter(({ isWritten }) => isWritten)) : [];
    const self = isNew ? [this.make(callee, place, members, { isWritten: true })] : owner;
    // The methods of an array are not among its items.
    const own =
      member && !owner.some((one) => one.isWritten || one.code || one.name) && !member.computed ? [] : called;
    const results = [...own, ...members].flatMap((fn) => (fn.code ? this.call(fn, argumentAt, self) : []));
    if (isNew) results.push(effects.fill(self[0], results));
    const isAllOurs = member
      ? owner.every(({ isWritten }) => isWritten)
      : called.every((one) => one.code || one.isWritten);
    if (isAllOurs && called.length > 0 && !called.some(({ name, isForeign }) => name || isForeign))
      return results;

    const key = member && !member.computed ? Object(member.property).name : undefined;
    const isInPlace = given.flatMap(childrenOf).some((one) => Object(Object(one).key).name === "inplace");
    const outside = callOutside(effects, {
      name: key ?? called.find(({ name }) => name)?.name ?? "",
      callee: member ? [] : called,
      owner,
      args,
      isInPlace,
      result: this.make(node, place, []),
      inside: this.make("tag" in node ? node.quasi : node.arguments, place, []),
      call: (...passed) => this.call(...passed),
    });
    return [...results, ...outside];
  }

  /** `argumentAt(-1)` gives all the arguments. */
  private call(fn: Thing, argumentAt: (index: number) => Thing[], self: Thing[]): Thing[] {
    const { node, around } = fn.code!;
    const { params = [], body, id, generator } = node as FunctionNode;
    const hasThis = node.type !== "ArrowFunctionExpression";
    const names = [RETURNED, ...(hasThis ? ["this", "arguments"] : []), ...(this.scopes.get(node) ?? [])];
    const place = getOrMake(this.calls, fn, () => placeWith(names, around));
    const fill = (name: string, values: Thing[]) => this.effects.fill(this.lookUp(name, place), values);
    if (hasThis) fill("this", self);
    if (hasThis) fill("arguments", [this.make(node, place, argumentAt(-1))]);
    if (id && node.type === "FunctionExpression") fill(id.name, [fn]);
    params.forEach((param, i) =>
      this.assign(param, argumentAt(param.type === "RestElement" ? -1 : i), place, { isNew: true }),
    );
    if (!this.entered.has(fn)) {
      this.entered.add(fn);
      const values = this.value(node.type === "PropertyDefinition" ? node.value : body, place);
      if (body?.type !== "BlockStatement") fill(RETURNED, values);
    }
    const returned = [...fill(RETURNED, []).holds];
    if (!generator || fn.code!.isImplicit) return returned;
    // A generator's body runs later, in whichever statement takes its items.
    const resumed = this.make(body, place, [], { code: { node, around, isImplicit: true } });
    this.effects.fill(resumed, argumentAt(-1));
    return [this.make(params, place, [resumed], { hasState: true })];
  }
}
