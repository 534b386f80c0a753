import { SourceMap } from "node:module";
import { minifyWgsl, reflectWgsl, validateWgsl } from "@nir/wgsl-source";
import { describe, expect, test } from "vitest";

/** The minified code, which must be valid. */
function minified(source, options) {
  const { code } = minifyWgsl(source, options);
  expect(validateWgsl(code).filter(({ severity }) => severity === "error")).toEqual([]);
  return code;
}

/** What becomes of statements. A module with no entry point keeps these names. */
function body(statements) {
  const globals = `var<private> X: f32; var<private> U: u32; var<private> I: i32; var<private> B: bool; var<private> V: vec2f;
    var<private> A: array<i32, 4>; fn G(x: bool, y: bool) -> i32 { I++; return 1; }`;
  return /fn F\(\)\{(.*)\}$/.exec(minified(`${globals} fn F() { ${statements} }`))[1];
}

describe("statements", () => {
  test.each([
    // Numbers lose only what their place supplies.
    ["X = X * 2.0 + 0.50; X = 100000.0; X = 0.00001f;", "X=X*2+.5;X=1e5;X=1e-5f;"],
    ["X = 1.0 / 2.0; X = f32(1u) / 2.0; U = 3u - 1u + U;", "X=1./2.;X=f32(1u)/2;U=3u-1+U;"],
    ["X = -0.0; X = -1.0; X = 0x1.8p1f;", "X=-0.;X=-1;X=0x1.8p1f;"],
    ["U = 1u << U; U = 4294967295u; U = 0x10;", "U=1u<<U;U=4294967295u;U=16;"],
    ["X = select(1.0, 2.0, B); X = clamp(X, 0.0, 1.0); X = sqrt(4.0);", "X=select(1.,2.,B);X=clamp(X,0,1);X=sqrt(4.);"],
    [
      "V = vec2<f32>(1.0, 2.0); V = vec2(1.0, 2.0) / 4.0; X = bitcast<f32>(1u);",
      "V=vec2f(1,2);V=vec2(1.,2.)/4.;X=bitcast<f32>(1u);",
    ],
    // A type goes where the initialiser says it.
    ["var p: u32 = 1; var q: f32 = 1; var r: f32 = 0.1; U = p; X = q + r;", "var a=1u;var b=1f;var c=.1;U=a;X=b+c;"],
    ["const k: f32 = 0.1; X = k / 3.0;", "const a:f32=.1;X=a/3;"],
    ["const n = 2u; const m = -3; I = m - m; U = n;", "I=-3- -3;U=2;"],
    // Parentheses stay where the grammar needs them.
    ["X = ((X) * (X * X)) - (-X); U = (U & 1u) | (U >> (U + 1u));", "X=X*(X*X)- -X;U=(U&1)|(U>>(U+1));"],
    [
      "B = (B && B) || (I < I); B = I < (I >> 1u); G((I < I), I > I); G(I > I, (I < I));",
      "B=(B&&B)||I<I;B=I<(I>>1);G((I<I),I>I);G(I>I,I<I);",
    ],
    ["let p = &X; X = 1.0 / (*p); let q = &V; (*q).r = 2.0;", "let a=&X;X=1/ *a;let b=&V;(*b).x=2;"],
    // An update must not be reordered with a call.
    ["I = I + 1; A[I] = A[I] * 2; X = X + 1.0; I = I + G(B, B);", "I++;A[I]*=2;X+=1;I=I+G(B,B);"],
    ["if (B) { } else { if (B) { return; } else { } } { ; } return;", "if B{}else if B{return;}"],
    ["switch (U) { case 1u, default: { } case 2u: { } }", "switch U{case 1,default{}case 2{}}"],
    // What is unused goes, unless it has an effect or names a variable of the module.
    ["let p = 1; let q = p + 1; var r: f32; let s = G(B, B); let t = X; const_assert 1 < 2;", "let a=G(B,B);let b=X;"],
    // A name is used again where nothing needs the outer one.
    [
      "let p = X; if B { let q = X; X = q; } if B { let q = X; X = p + q; }",
      "let a=X;if B{let a=X;X=a;}if B{let b=X;X=a+b;}",
    ],
    [
      "let p = I; loop { let q = I; I = q; continuing { break if p > 0; } }",
      "let a=I;loop{let b=I;I=b;continuing{break if a>0;}}",
    ],
    ["let p = I; { let p = 2 * I; I = p; } I = p;", "let a=I;let b=2*I;I=b;I=a;"],
  ])("%s", (source, expected) => expect(body(source)).toBe(expected));
});

const SHADER = `// Ünïcode, and CRLF.\r
struct Camera { @size(32) eye: vec3<f32>, zoom: f32 }\r
struct Unused { x: f32 }
@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage, read> touched: array<u32>;
@group(0) @binding(2) var<uniform> idle: Unused;
override gain: f32 = 2.0;
@id(7) override spare: u32;
fn never() -> f32 { return idle.x; }
fn größe() -> f32 { return camera.zoom * gain; }
@fragment fn paint() -> @location(0) vec4<f32> { let ignored = touched[0]; return vec4<f32>(größe()); }`;

test("the host's names and bindings stay, and the rest goes", () => {
  const code = minified(SHADER);
  expect(code).toBe(
    "struct A{@size(32)a:vec3f,b:f32}@group(0)@binding(0)var<uniform>B:A;@group(0)@binding(1)var<storage>C:array<u32>;" +
      "override gain=2.;@id(7)override spare:u32;fn D()->f32{return B.b*gain;}" +
      "@fragment fn paint()->@location(0)vec4f{let a=C[0];return vec4f(D());}",
  );
  expect(minified(`\ufeff${SHADER}`)).toBe(code);
  expect(reflectWgsl(code).bindGroups).toEqual(reflectWgsl(SHADER).bindGroups);
  expect(minifyWgsl(SHADER).reflection).toEqual(reflectWgsl(SHADER));
});

test("`keep` keeps a declaration, its name and its members", () => {
  expect(minified(SHADER, { keep: ["idle"] })).toMatch(/\{x:f32\}.*var<uniform>idle:/);
  expect(() => minifyWgsl(SHADER, { keep: ["idel"] })).toThrow(/"idel".*"idle"/);
});

test("the map leads from the code to the names and lines of the source", () => {
  const { code, map } = minifyWgsl(SHADER, { file: "paint.wgsl" });
  const entry = (text) => new SourceMap(map).findEntry(0, code.indexOf(text));
  expect(entry("D());")).toMatchObject({
    originalSource: "paint.wgsl",
    originalLine: 10,
    originalColumn: 92,
    name: "größe",
  });
  expect(entry("b*gain")).toMatchObject({ originalLine: 9, originalColumn: 34, name: "zoom" });
  expect(map.sourcesContent).toEqual([SHADER]);
  expect(minifyWgsl(SHADER, { sourceMap: false }).map).toBeUndefined();
});

test("a name that the host uses is not taken for a type, nor given to anything else", () => {
  const code = minified(`override vec4f = 1.0; override a = 2.0; override A = 3.0;
    fn f(x: f32) -> f32 { return x + a + A; }
    @fragment fn main() -> @location(0) vec4<f32> { return vec4<f32>(f(vec4f)); }`);
  expect(code).toContain("fn B(b:f32)->f32{return b+a+A;}@fragment fn main()->@location(0)vec4<f32>");
});

test("a common type gets an alias, and thousands of names avoid the language's own", () => {
  const count = 3000;
  const lets = Array.from({ length: count }, (_, i) => `let v${i + 1} = vec4f(abs(v${i}));`).join("");
  const code = minified(
    `@fragment fn main(@location(0) v0: vec4f) -> @location(0) vec4f { ${lets} return v${count}; }`,
  );
  expect(code).toMatch(/alias A=vec4f;$/);
});

test("invalid source is an error that carries its diagnostics", () => {
  expect(() => minifyWgsl("fn f() { let x: u32 = 1.5; }")).toThrow(
    expect.objectContaining({ kind: "input", diagnostics: [expect.objectContaining({ line: 1, column: 23 })] }),
  );
});

test("a local of continuing takes no name from the loop's body, since Dawn would refuse a continue before that", () => {
  const loop =
    "loop { if B { continue; } let skipped = I; I = skipped; continuing { let own = U; break if own > 1; } }";
  expect(body(loop)).toBe("loop{if B{continue;}let a=I;I=a;continuing{let b=U;break if b>1;}}");
});
