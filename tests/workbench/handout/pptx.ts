/** Reads a .pptx back, strictly. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";

export interface Node {
  name: string;
  attributes: Record<string, string>;
  children: Node[];
  text: string;
}

function parse(text: string): Node {
  const open: Node[] = [{ name: "", attributes: {}, children: [], text: "" }];
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", ({ name, attributes }) => {
    const plain = Object.fromEntries(Object.values(attributes).map((one) => [one.name, one.value]));
    const node = { name, attributes: plain, children: [], text: "" };
    open.at(-1)!.children.push(node);
    open.push(node);
  });
  parser.on("text", (words) => (open.at(-1)!.text += words));
  parser.on("closetag", () => open.pop());
  parser.write(text).close();
  return open[0];
}

export const all = (node: Node, name: string): Node[] =>
  node.children.flatMap((child) => (child.name === name ? [child] : all(child, name)));
export const linesOf = (node: Node): string[] =>
  all(node, "a:p").map((line) =>
    all(line, "a:r")
      .map((run) => all(run, "a:t")[0].text)
      .join(""),
  );
const walk = (node: Node): Node[] => [node, ...node.children.flatMap(walk)];

export class Deck {
  readonly files: Record<string, Uint8Array>;
  readonly parts = new Map<string, Node>();

  constructor(file: string) {
    this.files = unzipSync(readFileSync(file));
    for (const [name, bytes] of Object.entries(this.files))
      if (!name.endsWith(".png")) this.parts.set(name, parse(strFromU8(bytes)));
  }

  private relations(part: string) {
    const list = this.parts.get(part.replace(/[^/]*$/, "_rels/$&.rels"));
    return (list ? all(list, "Relationship") : []).map(
      ({ attributes: { Id, Type, Target, TargetMode } }) => ({
        id: Id,
        kind: path.posix.basename(Type),
        target: TargetMode ? undefined : path.posix.join(path.posix.dirname(part), Target),
      }),
    );
  }

  get slides() {
    const names = this.relations("ppt/presentation.xml").filter(({ kind }) => kind === "slide");
    return names.map(({ target }) => {
      const tree = this.parts.get(target!)!;
      const notes = this.relations(target!).find(({ kind }) => kind === "notesSlide");
      const title = all(tree, "p:sp").find((shape) =>
        /title/i.test(all(shape, "p:ph")[0]?.attributes.type ?? ""),
      );
      return {
        tree,
        title: title && linesOf(title).join(""),
        text: linesOf(tree).join("\n"),
        alts: all(tree, "p:pic").map((picture) => all(picture, "p:cNvPr")[0].attributes.descr),
        notes: notes ? linesOf(this.parts.get(notes.target!)!).join("\n") : "",
      };
    });
  }

  /** What is known to make PowerPoint offer a repair, and shapes that leave the slide. */
  get faults(): string[] {
    const faults: string[] = [];
    const typed = all(this.parts.get("[Content_Types].xml")!, "Override").map(({ attributes }) =>
      attributes.PartName.slice(1),
    );
    const reached = ["", ...this.parts.keys()].flatMap((part) =>
      this.relations(part).flatMap(({ target }) => target ?? []),
    );
    for (const name of [...typed, ...reached])
      if (!this.files[name]) faults.push(`${name} is named and missing`);
    for (const name of Object.keys(this.files).filter((one) => !/\.rels$|^\[/.test(one))) {
      if (!reached.includes(name)) faults.push(`nothing leads to ${name}`);
      if (name.endsWith(".xml") && typed.filter((one) => one === name).length !== 1)
        faults.push(`${name} needs one type`);
    }
    for (const [name, tree] of this.parts) {
      const check = (holds: boolean, fault: string) => holds || faults.push(`${name}: ${fault}`);
      const ids = all(tree, "p:cNvPr").map(({ attributes }) => attributes.id);
      check(new Set(ids).size === ids.length, "two shapes share an id");
      for (const { name: tag, attributes, children, text } of walk(tree)) {
        const id = attributes["r:id"] ?? attributes["r:embed"];
        const kinds = children.map((child) => child.name);
        check(!id || this.relations(name).some((one) => one.id === id), `${id} leads nowhere`);
        check(kinds.lastIndexOf("a:pPr") <= 0, "a paragraph's properties are not its first child");
        check(
          !/txBody$/.test(tag) || (kinds[0] === "a:bodyPr" && kinds.at(-1) === "a:p"),
          "a text has no paragraph",
        );
        check(
          tag === "a:t" || tag.includes("dc:") || tag.includes("cp:") || !text.trim(),
          `${tag} holds text`,
        );
        for (const key of ["x", "y", "cx", "cy", "w", "h"])
          check(/^\d+$/.test(attributes[key] ?? "0"), `${tag} has a bad ${key}`);
        if (tag === "a:tbl") {
          const columns = all(children[1], "a:gridCol").length;
          check(
            children.slice(2).every((row) => row.children.length === columns),
            "a table is ragged",
          );
        }
        if (/xfrm$/.test(tag) && name.startsWith("ppt/slides/")) {
          const [{ x, y }, { cx, cy }] = children.map((child) => child.attributes);
          check(+x + +cx <= 1280 * 9525 && +y + +cy <= 720 * 9525, "a shape leaves the slide");
        }
      }
    }
    return faults;
  }
}
