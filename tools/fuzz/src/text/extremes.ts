import { times } from "../generate/dice.js";

const OUTPUT = "decl_struct B block std430 { uint v }\ndecl_var ssbo B b set=0 binding=0";

/** A compute shader that starts with `%n` and `%c`, which are unknown, and can store to `%out`. */
function shader(declarations: string, body: string): string {
  const start = "%b = deref_var &b; %out = deref_struct &%b->v; %n = @load_deref (%out); %k = load_const (7)";
  const statements = `${start}; %c = ilt %n, %k; ${body}`;
  return `shader: compute\nworkgroup_size: 1\n${OUTPUT}\n${declarations}\nimpl main {\n${statements.replaceAll("; ", "\n")}\n}`;
}

function lines(count: number, make: (index: number) => string): string {
  return times(count, make).join("\n");
}

const STORE = "@store_deref (%out, %k)";
const COPY = "%x = deref_var &x; %y = deref_var &y; @copy_deref (%y, %x)";
const DOUBLING = `decl_struct S0 { uint a }\n${lines(60, (i) => `decl_struct S${i + 1} { S${i} a; S${i} b }`)}`;

function element(index: string): string {
  return `%a = deref_var &y; %e = deref_array &%a[${index}]; %v = @load_deref (%e); @store_deref (%out, %v)`;
}

/** Small texts that stand for something huge, deep or odd, which mutation is unlikely to find. */
export function extremeTexts(): Record<string, string> {
  const pointers = "%x = deref_var &x; %y = deref_var &y";
  const lookalikes = ["image_deref_x", "ballot_x", "shuffle_x", "interp_deref_at_x", "vulkan_x", "load_deref"].flatMap(
    (name) =>
      ["", "(%out)", "(%n, %out)"].map((srcs) => [
        `an opaque @${name} ${srcs}`,
        shader("", `%v = @${name} ${srcs} (x=1); @store_deref (%out, %v)`),
      ]),
  );
  return {
    ...Object.fromEntries(lookalikes),
    "a huge private array": shader("decl_var uint[4294967295] y = null", element("%n")),
    "a huge array at a constant index": shader("decl_var uint[4294967295] y", element("4000000000")),
    "a copy of a huge array": shader(
      "decl_var shared uint[2000000000] x\ndecl_var uint[2000000000] y",
      `${COPY}; ${element("%n")}`,
    ),
    "a huge specialised length": shader("decl_spec_const int $n id=0 = -1\ndecl_var uint[$n] y = null", element("%n")),
    "a huge input": "shader: fragment\ndecl_var shader_in vec4[4000000000] x (VARYING_SLOT_VAR0)\nimpl main {\n}",
    "a struct that doubles 60 times": shader(`${DOUBLING}\ndecl_var shared S60 x\ndecl_var S60 y = null`, COPY),
    "a buffer that doubles 60 times": shader(
      `${DOUBLING}\ndecl_var ssbo S60 x set=0 binding=1\ndecl_var shared S60 y`,
      COPY,
    ),
    "an output that doubles 60 times": `shader: vertex\n${DOUBLING}\ndecl_var shader_out S60 x (VARYING_SLOT_VAR0)\nimpl main {\n}`,
    "arrays nested to the limit": shader(
      lines(2, (i) => `decl_var shared uint${"[2]".repeat(255)} ${"xy"[i]}`),
      COPY,
    ),
    "calls that double 60 times": shader(
      `impl f60 {\n@barrier\n}\n${lines(60, (i) => `impl f${i} {\ncall f${i + 1}\ncall f${i + 1}\n}`)}`,
      "call f0",
    ),
    "a long chain of calls": shader(
      `impl f3000 {\n}\n${lines(3000, (i) => `impl f${i} {\ncall f${i + 1}\n}`)}`,
      "call f0",
    ),
    "ifs nested to the limit": shader("", `if %c {; ${STORE}; `.repeat(1023) + "}; ".repeat(1023)),
    "loops nested to the limit": shader("", `loop {; ${STORE}; `.repeat(1022) + "if %c {; break; }; }; ".repeat(1022)),
    "a long chain of specialisation expressions": shader(
      `decl_spec_const uint $s0 id=0 = 1\n${lines(10_000, (i) => `decl_spec_const uint $s${i + 1} = ior $s${i}, $s${i}`)}`,
      "%s = @load_spec_constant (spec_constant=$s10000); @store_deref (%out, %s)",
    ),
    "a phi of pointers": shader(
      "decl_var shared uint x\ndecl_var shared uint y",
      `${pointers}; if %c {; block a:; } else {; block b:; }; %p = phi a: %x, b: %y
       %q = deref_cast (uint *)%p (shared); @store_deref (%q, %n)`,
    ),
    "a cast to another type": shader(
      "decl_var uint x",
      "%x = deref_var &x; %q = deref_cast (dvec4 *)%x (shader_temp); %v = @load_deref (%q); %w = f2u32 %v.w; @store_deref (%out, %w)",
    ),
    "a cast of a number": shader("", "%q = deref_cast (uint *)%n (function_temp); @store_deref (%q, %n)"),
    "a number where a function wants a pointer": shader(
      "impl f {\n%p = @load_param\n%q = deref_cast (uint *)%p (shared)\n%k = load_const (1)\n@store_deref (%q, %k)\n}",
      "call f %n",
    ),
  };
}
