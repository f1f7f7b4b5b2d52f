/** A parameter that only left-out cells used is not offered. */
import { rolesOf } from "../lesson/roles";
import type { Cell } from "../lesson/notebook";
import { statementsOf } from "./groundwork";
import { withoutLines } from "./prose";

const DECLARED = /^const (\w+)\b.*;.*(?:\n|$)/gm;
const CHECKED = /^checkParameter\(\{([\w, ]+)\}/gm;

const isParameters = ({ metadata }: Cell) => rolesOf(metadata).tags.has("parameters");

/** The words in code and in students' prose, but for those that only declare a parameter or check it. */
function wordsIn(cells: Cell[]): Set<string> {
  const texts = cells.map((cell) => {
    const { hiddenAs, tags } = rolesOf(cell.metadata);
    if (cell.cell_type !== "code") return hiddenAs || tags.has("python") ? "" : cell.source;
    return isParameters(cell)
      ? cell.source.replace(/^const \w+|\/\/.*/gm, "")
      : cell.source.replace(CHECKED, "");
  });
  return new Set(texts.join(" ").match(/\w+/g));
}

function withoutChecks(code: string, idle: string[]): string {
  return statementsOf(code).reduceRight((rest, node) => {
    const [check] = node.getText().matchAll(CHECKED);
    const names = check?.index === 0 ? check[1].match(/\w+/g)! : [];
    const left = names.filter((name) => !idle.includes(name));
    if (left.length === names.length) return rest;
    const text = left.length > 0 ? node.getFullText().replace(check[1], ` ${left.join(", ")} `) : "";
    return (rest.slice(0, node.pos) + text + rest.slice(node.end)).trimStart();
  }, code);
}

export function withoutIdleParameters(cells: Cell[], all: Cell[]): Cell[] {
  const [before, now] = [all, cells].map(wordsIn);
  const names = cells
    .filter(isParameters)
    .flatMap(({ source }) => Array.from(source.matchAll(DECLARED), ([, name]) => name));
  const idle = names.filter((name) => before.has(name) && !now.has(name));
  const suggestsIdle = (line: string) => idle.some((name) => new RegExp(`^\\|[^|]*\`${name} = `).test(line));
  return cells.flatMap((cell) => {
    let source =
      cell.cell_type === "code" ? withoutChecks(cell.source, idle) : withoutLines(cell.source, suggestsIdle);
    if (isParameters(cell))
      source = source.replace(DECLARED, (line, name) => (idle.includes(name) ? "" : line));
    if (source === cell.source) return cell;
    return source.trim() ? { ...cell, source: source.trimEnd() } : [];
  });
}
