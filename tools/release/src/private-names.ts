// Finds the property names that only one package can see, so that its build may shorten them. An application's
// minifier cannot, since it does not know who else reads a property.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as ast from "typescript/ast";
import { API, type Checker, type Symbol as TypeSymbol } from "typescript/sync";
import { filesUnder } from "./workspace.js";

const { SyntaxKind } = ast;

const MEMBER_KINDS = new Set([
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.PropertySignature,
  SyntaxKind.MethodDeclaration,
  SyntaxKind.MethodSignature,
  SyntaxKind.GetAccessor,
  SyntaxKind.SetAccessor,
  SyntaxKind.Parameter,
]);

/** In a declaration file, where each member starts a line: a member's name, or a string that may be one. */
const DECLARED = /^\s+(?:(?:readonly|get|set|static|abstract|protected|private) )*(\w+)\??[(<:;]|"(\w+)"/gm;

/** A place that names a property, with a way to find the declaration that it means. */
type Mention = readonly [name: string, meaning: (checker: Checker) => TypeSymbol | undefined];

interface Survey {
  /** The members of classes, interfaces and type literals. */
  readonly members: Set<string>;
  /** The names that must stay, whatever else is true of them. */
  readonly kept: Set<string>;
  readonly accesses: ast.Node[];
  readonly mentions: Mention[];
}

function propertyOf(
  checker: Checker,
  type: ReturnType<Checker["getContextualType"]>,
  name: string,
): TypeSymbol | undefined {
  return type && checker.getPropertyOfType(checker.getNonNullableType(type), name);
}

function survey(node: ast.Node, found: Survey, text: string): void {
  const { parent } = node;
  const { name, propertyName } = node as { name?: ast.Node; propertyName?: ast.Node };
  const key = propertyName ?? name;
  if (ast.isStringLiteralLikeNode(node)) found.kept.add(node.text);
  else if (key && ast.isIdentifier(key)) {
    if (ast.isPropertyAccessExpression(node)) found.accesses.push(key);
    else if (ast.isObjectLiteralExpression(parent)) {
      found.mentions.push([key.text, (checker) => propertyOf(checker, checker.getContextualType(parent), key.text)]);
    } else if (ast.isObjectBindingPattern(parent)) {
      found.mentions.push([key.text, (checker) => propertyOf(checker, checker.getTypeAtLocation(parent), key.text)]);
    } else if (ast.isEnumMember(node)) found.kept.add(key.text);
    else if (MEMBER_KINDS.has(node.kind)) {
      // What is hidden from the declarations is still on objects that subclasses and other copies of a package meet.
      (text.slice(node.pos, key.end).includes("@internal") ? found.kept : found.members).add(key.text);
    }
  }
  node.forEachChild((child) => survey(child, found, text));
}

/**
 * The property names of the package in `folder` that can be changed without anything noticing. Each one
 *
 * - is declared in no file of `dist/`, of a package that this one imports, or of the language's library;
 * - is not spelt by any string in the source; and
 * - wherever the source names it, means a member that the source declares in a class or a type. That leaves out the
 *   keys of tables, whose type is a `Record` or is inferred.
 *
 * The declarations of the package, and of those that it imports, must have been built.
 */
export function privateNames(folder: string): string[] {
  const sources = filesUnder(join(folder, "src"), /\.ts$/);
  const api = new API({ cwd: folder });
  try {
    const { options } = api.parseConfigFile(join(folder, "tsconfig.json"));
    const snapshot = api.createSnapshot({
      createPrograms: [{ rootFiles: sources, compilerOptions: { ...options, paths: {} } }],
    });
    const [{ program, checker }] = snapshot.getProjects();
    const found: Survey = { members: new Set(), kept: new Set(), accesses: [], mentions: [] };
    const { members, kept } = found;
    const imported = program.getSourceFileNames().filter((file) => /(?<!\/lib\.webworker[\w.]*)\.d\.ts$/.test(file));
    for (const file of [...imported, ...filesUnder(join(folder, "dist"), /\.d\.ts$/)]) {
      for (const [, member, quoted] of readFileSync(file, "utf8").matchAll(DECLARED)) kept.add(member ?? quoted);
    }
    const files = sources.map((path) => program.getSourceFile(path)!);
    for (const file of files) survey(file, found, file.text);

    const own = new Set<string>(files.map(({ path }) => path));
    const isCandidate = (name: string): boolean => members.has(name) && !kept.has(name);
    const judge = (name: string, meaning: TypeSymbol | undefined): void => {
      const declarations = meaning?.declarations ?? [];
      const isMember = declarations.every(({ path, kind }) => own.has(path) && MEMBER_KINDS.has(kind));
      if (!declarations.length || !isMember) kept.add(name);
    };
    const accesses = (found.accesses as ast.Identifier[]).filter(({ text }) => isCandidate(text));
    for (const [i, meaning] of checker.getSymbolAtLocation(accesses).entries()) judge(accesses[i].text, meaning);
    for (const [name, meaning] of found.mentions) if (isCandidate(name)) judge(name, meaning(checker));
    const used = new Set([...accesses.map(({ text }) => text), ...found.mentions.map(([name]) => name)]);
    return [...used].filter(isCandidate).sort();
  } finally {
    api.close();
  }
}
