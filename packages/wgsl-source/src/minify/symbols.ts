// What becomes of each declaration: it is dropped, replaced by its number, renamed or kept.

import { builtinFunctions } from "../builtins/table.js";
import type { Declaration, Expression, MemberDeclaration, ValueDeclaration, WgslModule } from "../syntax/tree.js";
import { wordKind } from "../syntax/words.js";
import { predeclaredNames } from "../types/predeclared.js";
import { BOOL } from "../types/types.js";
import { type Numeral, parseNumeral, spellNumeral, withType } from "./literals.js";
import { countUses } from "./liveness.js";
import { globalNames, NameSequence, nameLocals } from "./names.js";
import { Entity, type Tokens } from "./tokens.js";

/** The bytes that an alias must save. Compression already makes a repeated type cheap, so a small saving is a loss there. */
const LEAST_SAVING = 24;

export class Symbols {
  /** The names that the host, or other WGSL, may refer to. */
  readonly keptNames: ReadonlySet<string>;
  private readonly kept: ReadonlySet<Declaration>;
  private readonly counts: Map<Declaration, number>;
  private readonly entities = new Map<Declaration | MemberDeclaration, Entity>();
  private readonly types = new Map<string, Entity>();
  private readonly numerals = new Map<Declaration, Numeral | undefined>();
  private readonly shortNames: NameSequence;

  /** `shared` are the declarations that code outside the module uses, whose structs must therefore keep their members' names. */
  constructor(
    private readonly module: WgslModule,
    shared: readonly Declaration[],
  ) {
    const overrides = module.declarations.filter(({ kind }) => kind === "override");
    this.kept = new Set([...shared, ...overrides, ...module.entryPoints.map(({ declaration }) => declaration)]);
    this.keptNames = new Set([...this.kept].map(({ name }) => name));
    this.counts = countUses(module, this.kept);
    this.shortNames = new NameSequence(this.isTaken);
    const exposed = new Set(shared);
    for (const { uses } of exposed) for (const used of uses) exposed.add(used);
    for (const declaration of module.ordered) {
      // In this order, a long chain of constants needs no deep recursion.
      if (declaration.kind === "const") this.inlined(declaration);
      if (declaration.kind !== "struct") continue;
      for (const [i, member] of declaration.members.entries())
        this.entities.set(
          member,
          new Entity(exposed.has(declaration) ? member.name : this.shortNames.at(i), member.name),
        );
    }
  }

  private readonly isTaken = (name: string): boolean =>
    this.keptNames.has(name) || !!wordKind(name) || predeclaredNames().has(name) || builtinFunctions().has(name);

  isKept(declaration: Declaration): boolean {
    return this.kept.has(declaration);
  }

  /** Whether the output declares it. */
  stays(declaration: Declaration): boolean {
    return this.counts.has(declaration) && !(declaration.kind === "const" && this.inlined(declaration));
  }

  /** The number that stands for a constant, where that is shorter than declaring it. */
  private inlined(constant: ValueDeclaration): Numeral | undefined {
    if (this.numerals.has(constant)) return this.numerals.get(constant);
    const written = this.kept.has(constant) ? undefined : this.numeralOf(constant.initializer!);
    const numeral = written && withType(written, constant.type);
    const length = numeral ? spellNumeral(numeral).length + Number(numeral.isNegated) : 0;
    const isShorter = (this.counts.get(constant) ?? 0) * (length - 1) <= "const a=;".length + length;
    this.numerals.set(constant, isShorter ? numeral : undefined);
    return this.numerals.get(constant);
  }

  /** The number that an expression is written as, which has the expression's natural type. */
  numeralOf(expression: Expression): Numeral | undefined {
    const { kind, start, end, naturalType } = expression;
    if (naturalType.kind !== "scalar" || naturalType === BOOL) return undefined;
    if (kind === "literal") return parseNumeral(this.module.source.text.slice(start, end), naturalType);
    if (kind === "identifier")
      return expression.declaration?.kind === "const" ? this.inlined(expression.declaration) : undefined;
    const isConversion = kind === "call" && !expression.builtin && expression.declaration?.kind !== "function";
    const operand = isConversion ? expression.args[0] : kind === "unary" && expression.op === "-" && expression.base;
    const numeral = operand ? this.numeralOf(operand) : undefined;
    if (!numeral) return undefined;
    return isConversion
      ? withType(numeral, naturalType)
      : numeral.isNegated
        ? undefined
        : { ...numeral, isNegated: true };
  }

  entity(declaration: Declaration | MemberDeclaration): Entity {
    if (!this.entities.has(declaration)) this.entities.set(declaration, new Entity(declaration.name, declaration.name));
    return this.entities.get(declaration)!;
  }

  /** The entity of a type that is spelt with predeclared names alone. */
  builtinType(text: string): Entity {
    if (!this.types.has(text)) this.types.set(text, new Entity(text));
    return this.types.get(text)!;
  }

  /** Names everything, once all tokens are there. With `mayDeclare`, it adds aliases for the types that are often spelt. */
  assignNames(tokens: Tokens, mayDeclare: boolean): void {
    const declared = this.module.declarations.filter((it) => this.stays(it) && !this.kept.has(it));
    const candidates = [...declared.map((it) => this.entity(it)), ...(mayDeclare ? this.types.values() : [])];
    const names = globalNames(this.isTaken);
    const globals: Entity[] = [];
    for (const entity of candidates.sort((a, b) => b.uses.length - a.uses.length)) {
      const name = names.at(globals.length);
      if (entity.original === undefined) {
        const type = entity.name;
        if (entity.uses.length * (type.length - name.length) - `alias ${name}=${type};`.length < LEAST_SAVING) continue;
        for (const token of ["alias", entity, "=", type, ";"]) tokens.add(token);
      }
      entity.name = name;
      globals.push(entity);
    }
    nameLocals(tokens, globals, this.shortNames);
  }
}
