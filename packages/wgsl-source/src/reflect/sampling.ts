// Finds which textures are read through which samplers, since a layout must say whether they filter.
import type {
  Declaration,
  Expression,
  FunctionDeclaration,
  Statement,
  ValueDeclaration,
  WgslModule,
} from "../syntax/tree.js";
import { partsOf, someExpression } from "../syntax/walk.js";

/** For each sampler, the textures that it reads. Each is a variable, or a parameter of the function at hand. */
export type Sampling = Map<Declaration, Set<Declaration>>;

/** The variable or parameter that a texture or a sampler comes from. It can only be named, or passed through a `let`. */
function sourceOf(handle: Expression): Declaration {
  let declaration = (handle as Expression & { declaration: ValueDeclaration }).declaration;
  while (declaration.kind === "let")
    declaration = (declaration.initializer as typeof handle & { declaration: ValueDeclaration }).declaration;
  return declaration;
}

/** What each function samples, by itself or through those that it calls. */
export function findSampling({ ordered }: WgslModule): Map<Declaration, Sampling> {
  const found = new Map<Declaration, Sampling>();
  for (const fn of ordered) {
    if (fn.kind !== "function") continue;
    const sampling: Sampling = new Map();
    const add = (sampler: Declaration, texture: Declaration): void => {
      sampling.set(sampler, (sampling.get(sampler) ?? new Set()).add(texture));
    };
    const note = (call: Expression): void => {
      if (call.kind !== "call") return;
      const { args, declaration } = call;
      const at = call.builtin ? args.findIndex(({ type }) => type.kind === "sampler") : -1;
      if (at > 0) add(sourceOf(args[at]), sourceOf(args[at - 1]));
      const passed = (handle: Declaration): Declaration =>
        handle.kind === "parameter"
          ? sourceOf(args[(declaration as FunctionDeclaration).parameters.indexOf(handle)])
          : handle;
      for (const [sampler, textures] of found.get(declaration!) ?? [])
        for (const texture of textures) add(passed(sampler), passed(texture));
    };
    const visit = (statement: Statement | undefined): void => {
      if (!statement) return;
      const [expressions, statements] = partsOf(statement);
      for (const expression of expressions) if (expression) someExpression(expression, note);
      statements.forEach(visit);
    };
    visit(fn.body);
    found.set(fn, sampling);
  }
  return found;
}
