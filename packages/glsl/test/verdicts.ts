// Small shaders with the verdict that each must get. A line is a shader, followed after `=>` by a part of its first error
// if it has one. What follows `|` is the body of `main`.

const ES_100 = `
attribute vec2 p; varying vec2 uv; uniform mat4 m; | uv = p; gl_Position = m * vec4(p, 0, 1);
invariant gl_Position; invariant varying float v; | v = 1.0;
const float f = cos((1.0, 0.0)); uniform float a[int(f) + 1]; | gl_PointSize = a[1];
float round(float x) { return x; } float sin(int x) { return 1.0; } | gl_PointSize = round(sin(1)) + sin(1.0);
void f(float x) { float x = 1.0; } void g(out float a[2]) { a[0] = 1.0; } | float a[2]; g(a);
uniform sampler2D s; | gl_Position = texture2DLod(s, vec2(0), 0.0);
| float uint = 1.0, layout = uint, texture = layout, sample = texture;
| for (int i = 0; bool more = i < 2; i++) gl_PointSize = float(i);
| float x = 1; => must be float, not int
| float x = 1.0 * 2; => there is no "*" for float and int
| float x = 1.0f; => the suffix "f" needs "#version 300 es"
| int x = 5 % 2; => "%" needs "#version 300 es"
| int x = 1; x <<= 1; => "<<=" needs "#version 300 es"
| float a[2], b[2]; a = b; => using an array as a whole needs
| int switch; => "switch" is a reserved word in GLSL ES 1.00
| uint x; => "uint" needs "#version 300 es"
| discard; => "discard" is only for fragment shaders
| gl_FragColor = vec4(1); => "gl_FragColor" is only for fragment shaders
in vec4 p; | => "in" outside a function needs "#version 300 es"
attribute int i; | => input cannot be int
attribute float a; | a = 1.0; => cannot write to the input "a"
uniform float u = 1.0; | => cannot have an initialiser
uniform float u; float g = u; | => a global's initialiser that is not constant needs
float sin(float x) { return x; } | => is a built-in function
int f(); int f(); | => "f" is already declared
struct S { struct T { int a; } t; }; | => a struct cannot be defined here
uniform sampler2D s; | texture2D(s, vec2(0), 1.0); => a bias is only for fragment shaders
`;

const ES_100_FRAGMENT = `
precision mediump float; uniform sampler2D s[2]; | for (int i = 0; i < 2; i++) gl_FragColor += texture2D(s[i], gl_PointCoord);
#extension GL_OES_standard_derivatives : enable ¶ | gl_FragColor = fwidth(gl_FragCoord);
#extension GL_EXT_shader_texture_lod : require ¶ uniform samplerCube s; | gl_FragColor = textureCubeLodEXT(s, vec3(1), 1.0);
#extension GL_EXT_draw_buffers : require ¶ #extension GL_EXT_frag_depth : require ¶ | gl_FragData[3].x = gl_FragDepthEXT = 0.5;
#extension GL_OES_no_such_thing : enable ¶ | gl_FragColor = vec4(1);
| float x; => float has no default precision here
| { precision lowp float; } vec2 x; => vec2 has no default precision here
| lowp bool b; => bool cannot have a precision
| dFdx(1.0); => needs "#version 300 es" or "#extension GL_OES_standard_derivatives : enable"
| gl_FragData[1] = vec4(1); => the index 1 is outside vec4[1]
| gl_FragColor = gl_FragData[0]; => cannot use both
attribute lowp float a; | => "attribute" is only for vertex shaders
uniform sampler2D s; | texture2DLod(s, vec2(0), 0.0); => is only for vertex shaders
`;

const ES_300 = `
layout(location = 0) in uvec2 p; flat out uint v; | v = p.x % 3u << 1 | uint(gl_VertexID);
uniform B { layout(row_major) mat2x3 m; } b[2]; | gl_Position.xyz = b[1].m[0];
| float a[] = float[](1., 2.), b[a.length()] = a; bool same = a == b; float buffer, row_major;
| switch (gl_InstanceID) { case 0: case 1: gl_PointSize = 1.; default: break; }
out int v; | => int cannot be interpolated
layout(location = 0) out float v; | => a location on a varying needs
attribute vec4 p; | => "attribute" is not in GLSL ES 3.00
out flat int v; | => "flat" after "out" needs
in float a[2]; | => input cannot be float[2]
uniform sampler3D s; | => sampler3D has no default precision
uniform B { float x; } b[2]; | gl_PointSize = b[gl_VertexID].x; => a varying index into B[2] needs
uniform sampler2D s; | texture2D(s, vec2(0)); => is not in GLSL ES 3.00
int sqrt(int x) { return x; } | => is a built-in function
const float f = (1.0, 2.0); | => must be constant
| float a[]; => the array "a" needs a size
| float a[2][2]; => an array of arrays needs "#version 310 es"
| uint x = 1; => must be uint, not int
| switch (1) { case 1u: break; } => a case must be int, not uint
| switch (1) { case 1: } => the last case of a switch needs a statement
void f(float x) { float x; } | => "x" is already declared
`;

const DESKTOP = `
| double d = 1; d += 2u; vec3 v = ivec3(1) * 2.0; uint u = max(1, 2u); float f = 1.0.xx.y;
struct S { int a; vec2 b[2]; }; | S s[] = { { 1, { { 1, 2 }, vec2(3) } }, }; const int n = s[0].a;
uniform sampler2D sampler; uniform vec2 at; out vec4 colour; | colour = texture(sampler, at);
layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s; | texture(sampler2D(t, s), vec2(0));
layout(location = 0) in A { flat int i; vec2 v; } a; layout(location = 2, component = 2) in vec2 w; | vec2 x = a.v + w;
struct S { precise float x; }; | S s; s.x = 1.0;
layout(constant_id = 0) const int n = 20; uniform sampler2D s; | textureOffset(s, vec2(0), ivec2(n));
#extension GL_ARB_sparse_texture_clamp : enable ¶ | sparseTexelsResidentARB(0);
layout(constant_id = 3) const int n = 2; const int m = n * 2; | float a[m], b[m]; a = b; int k = a.length();
float a[]; void f() { a[2] = 1.0; } float a[4]; | f();
float sin(float x) { return x; } void f(out int i) { i = 1; } | float x; f(x); x = sin(1);
layout(binding = 0) buffer B { uint n; float f[]; }; | f[atomicAdd(n, 1)] = f.length();
| int x = 1.0; => must be int, not float
| vec3 v = vec3(1, 2); => vec3 needs 3 components, and is given 2
| vec2 v = vec2(1, 2, 3); => too many arguments for vec2
| mat2 m = mat2(mat2(1), 1); => must be the only argument
| vec2 v; v.z; => vec2 has no component "z"
| vec2 v; v.xg; => cannot mix
| vec2 v; v.xx = v; => a swizzle that repeats a component
| float x; float(x) = 1.0; => a value that is no variable
| float x; +x = 1.0; => a value that is no variable
| mat2x3 m; vec3 v = m * vec3(1); => there is no "*" for mat2x3 and vec3
| vec2 v; v *= mat3x2(1); => there is no "*=" for vec2 and mat3x2
| int i; i += 1.0; => there is no "+=" for int and float
| bool b = vec2(1) < vec2(2); => there is no "<"
| if (1) {} => a condition must be bool, not int
| true ? 1 : vec2(1); => the second branch
| float a[2]; a[2]; => the index 2 is outside float[2]
| float a[0]; => must be at least 1
| int n = 2; float a[n]; => the size of an array must be constant
| float a[]; int i; a[i]; => must be given a size
| 4294967296; => too large for int
| 09; => "09" is not a number
| break; => must be in a loop or a switch
| switch (1) { case 1: continue; } => must be in a loop
| switch (1) { case 1: case 2 - 1: break; } => the case 1 comes twice
| switch (1) { int x; default: break; } => must start with "case"
| for (int i = 0; ; ) { int i; } => "i" is already declared
| return 1; => "main" cannot return a value
| int gl_x; => reserved
| const int c = 1; c++; => cannot write to the constant "c"
| sin(1, 2); => there is no overload for "sin(int, int)"
| float sin; sin(1.0); => "sin" is not a function
| barrier(); => is only for compute shaders
| uint u; atomicAdd(u, 1u); => works only on a buffer or a shared variable
| subgroupElect(); => needs "#extension GL_KHR_shader_subgroup_basic : enable"
void f(float a, int b) {} void f(int a, float b) {} | f(1, 1); => is ambiguous
int f() {} | => "f" never returns a value
void f(); | f(); => "f" is called, but has no body
void g(); void f() { g(); } void g() { f(); } | => is recursive
void f() {} int f() { return 1; } | => is already declared with another result
void f(out float x) {} | f(1.0); => cannot write to
struct S { int a, a; }; | => there is already a member "a"
sampler2D s; | => can only be a uniform or a parameter
layout(location = 0) in int i; | => int cannot be interpolated
layout(location = 0) out mat2 m; | => output cannot be mat2
layout(location = 0) in mat2 m; layout(location = 1) in float f; | => location 1 is used twice
layout(location = 0) in float f; layout(location = 0, component = 1) flat in int i; | => one type and interpolation
layout(location = 32) out float f; | => at most 32 output locations
layout(binding = 0) in float f; | => the layout "binding" is not for
layout(locaton = 0) in float f; | => there is no layout "locaton"
layout(binding = 0) uniform U { float a; layout(offset = 4) vec2 b; }; | => must be a multiple of 8
layout(binding = 0) uniform U { vec4 a; layout(offset = 8) float b; }; | => "b" overlaps "a"
layout(binding = 0) uniform U { float a; } u; | u.a = 1.0; => cannot write to the uniform "u"
layout(binding = 0) uniform U { sampler2D s; }; | => a block cannot hold sampler2D
layout(binding = 0, std430) uniform U { float a; }; | => GL_EXT_scalar_block_layout
layout(binding = 0) readonly buffer B { float a; }; | a = 1.0; => "readonly"
layout(binding = 0) writeonly buffer B { float a; }; | float x = a; => cannot be read
layout(push_constant) uniform A { int a; }; layout(push_constant) uniform B { int b; }; | => is used twice
layout(constant_id = 1) const int a = 1; layout(constant_id = 1) const int b = 1; | => constant_id 1 is used twice
layout(constant_id = 1) const float a = 1; const float b = a * 2; | => must be constant
layout(binding = 0) uniform image2D i; | => an image with no format
layout(binding = 0, r32i) uniform image2D i; | => the format r32i is not for image2D
layout(binding = 0, rgba8) readonly uniform image2D i; | imageStore(i, ivec2(0), vec4(0)); => "readonly"
layout(binding = 0) uniform sampler2D s; | ivec2 o; textureOffset(s, vec2(0), o); => the offset must be constant
layout(binding = 0) uniform sampler2D s; | textureGather(s, vec2(0), 4); => must be from 0 to 3
layout(binding = 0) uniform sampler2D s[]; | int i; texture(s[i], vec2(0)); => GL_EXT_nonuniform_qualifier
#extension GL_EXT_shader_16bit_storage : require ¶ layout(binding = 0) buffer B { float16_t h; }; | h = h + h; => _float16
`;

const COMPUTE = `
layout(local_size_x_id = 0, local_size_y_id = 0) in; shared uint s[gl_WorkGroupSize.x]; | s[0] = 1u; barrier();
#extension GL_EXT_shader_subgroup_extended_types_int16 : require ¶ | int16_t a = 1s; int b = a + a;
#extension GL_EXT_control_flow_attributes : require ¶ | [[unroll]] for (int i = 0; i < 2; i++) [[flatten]] if (i > 0) {}
layout(local_size_x = 0) in; | => must be from 1 to 1024
layout(local_size_x = 2) in; layout(local_size_x = 4) in; | => cannot be changed
in float f; | => a compute shader has no inputs or outputs
shared int s = 1; | => cannot have an initialiser
| [[unroll]] for (;;) {} => needs "#extension GL_EXT_control_flow_attributes : enable"
`;

export const verdicts = [
  ["100", "vertex", ES_100],
  ["100", "fragment", ES_100_FRAGMENT],
  ["300 es", "vertex", ES_300],
  ["310 es", "fragment", "layout(location = 0, index = 1) out lowp vec4 second; |"],
  ["450", "fragment", DESKTOP],
  ["450", "compute", COMPUTE],
].flatMap(([version, stage, lines]) =>
  lines
    .trim()
    .split("\n")
    .map((line) => {
      const [code, error] = line.split(" => ");
      const source = `#version ${version}\n${code.replaceAll("¶", "\n").replace("|", "\nvoid main() {")}\n}\n`;
      return { name: `${version} ${stage}: ${code}`, stage, source, error };
    }),
);
