import { init, Z3_error_code, Z3_lbool } from "z3-solver";

export type Answer =
  | { readonly kind: "none" | "unknown" }
  /** Each constant's value as text: a decimal number, `true` or `false`. */
  | { readonly kind: "model"; readonly values: ReadonlyMap<string, string> };

/**
 * Looks for a model of an SMT-LIB script. `effort` is in z3's own units of work rather than in seconds, so that a slow or
 * busy machine gives the same answers.
 */
export type Solve = (script: string, effort: number) => Promise<Answer>;

/** In milliseconds. Some of z3's steps count no work, and this stops those. No query that is decided comes near it. */
const TIME_LIMIT = 60_000;

export async function startSolver(): Promise<Solve> {
  const { Z3 } = await init();
  const config = Z3.mk_config();
  const answers = new Map<string, Answer>();

  async function solve(script: string, effort: number): Promise<Answer> {
    // Numbers given to earlier terms steer the search, so each query starts afresh.
    const context = Z3.mk_context(config);
    try {
      const solver = Z3.mk_solver(context);
      Z3.solver_inc_ref(context, solver);
      const params = Z3.mk_params(context);
      Z3.params_inc_ref(context, params);
      Z3.params_set_uint(context, params, Z3.mk_string_symbol(context, "rlimit"), effort);
      Z3.params_set_uint(context, params, Z3.mk_string_symbol(context, "timeout"), TIME_LIMIT);
      Z3.solver_set_params(context, solver, params);
      Z3.solver_from_string(context, solver, script);
      const error = Z3.get_error_code(context);
      if (error !== Z3_error_code.Z3_OK) throw new Error(`${Z3.get_error_msg(context, error)}\n${script}`);
      const result = await Z3.solver_check(context, solver);
      if (result !== Z3_lbool.Z3_L_TRUE) return { kind: result === Z3_lbool.Z3_L_FALSE ? "none" : "unknown" };
      const model = Z3.solver_get_model(context, solver);
      Z3.model_inc_ref(context, model);
      const values = new Map<string, string>();
      for (let i = 0; i < Z3.model_get_num_consts(context, model); i++) {
        const constant = Z3.model_get_const_decl(context, model, i);
        const value = Z3.model_get_const_interp(context, model, constant);
        if (!value) continue;
        const isNumber = Z3.is_numeral_ast(context, value) || Z3.is_algebraic_number(context, value);
        const text = isNumber ? Z3.get_numeral_decimal_string(context, value, 30) : Z3.ast_to_string(context, value);
        values.set(Z3.get_symbol_string(context, Z3.get_decl_name(context, constant)), text.replace("?", ""));
      }
      return { kind: "model", values };
    } finally {
      Z3.del_context(context);
    }
  }

  return async (script, effort) => {
    const key = `${effort} ${script}`;
    const answer = answers.get(key) ?? (await solve(script, effort));
    answers.set(key, answer);
    return answer;
  };
}
