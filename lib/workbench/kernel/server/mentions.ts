import type * as TypeScript from "@tslab/typescript-for-tslab";
import { LIBRARY_NAMES } from "../library";
import type { Mentions } from "./type-files";
import { ts } from "./typescript";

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
