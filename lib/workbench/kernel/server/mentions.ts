import type * as TypeScript from "@tslab/typescript-for-tslab";
import { LIBRARY_NAMES } from "../library";
import { ts } from "./typescript";

/** What a cell's code speaks of. Comments and texts do not count. */
export interface Mentions {
  /** The names that it uses. To import one is not to use it, unless under another name. */
  names: Set<string>;
  /** The names after a dot. */
  members: Set<string>;
  /** The modules that it imports, apart from the library. */
  modules: string[];
  importsLibrary: boolean;
}

export function findMentions(source: string): Mentions {
  const [names, members] = [new Set<string>(), new Set<string>()];
  const visit = (node: TypeScript.Node, parent?: TypeScript.Node): void => {
    if (ts.isImportSpecifier(node) && !node.propertyName) return;
    if (ts.isIdentifier(node)) {
      const isMember = parent && ts.isPropertyAccessExpression(parent) && parent.name === node;
      (isMember ? members : names).add(node.text);
    }
    node.forEachChild((child) => visit(child, node));
  };
  visit(ts.createSourceFile("cell.ts", source, ts.ScriptTarget.ES2022));

  const imported = ts.preProcessFile(source, true, true).importedFiles.map(({ fileName }) => fileName);
  const modules = imported.filter((id) => !LIBRARY_NAMES.includes(id));
  return { names, members, modules, importsLibrary: modules.length < imported.length };
}
