// Shaders that go wrong if a pass takes a payload, a hit attribute or a query for ordinary memory.

/** As glslang names them. */
export type RayStage = "comp" | "rgen" | "rint" | "rahit" | "rchit" | "rmiss" | "rcall";

export const GRID = 12;
/** The first is the kind of hit: 0 for none, 1 for a triangle and 2 for a box. */
export const FLOATS_PER_RAY = 8;

const head = (extension: string): string => `#version 460
#extension GL_EXT_${extension} : require
layout(binding = 0) uniform accelerationStructureEXT world;
layout(binding = 1) buffer Results { vec4 results[]; };
vec3 originOf(uvec2 cell) { return vec3((vec2(cell) + 0.37) * ${3 / GRID} - 1.5, -1); }
const vec3 forward = vec3(0.02, 0.03, 1);
`;

const TRACING = `${head("ray_tracing")}
struct Payload { vec4 colour; float kind; uint depth; float seen[3]; };
uint slot() { return 2 * (gl_LaunchIDEXT.y * gl_LaunchSizeEXT.x + gl_LaunchIDEXT.x); }
`;

const QUERY = `${head("ray_query")}
layout(local_size_x = 4, local_size_y = 4) in;
float search(rayQueryEXT query) {
  float candidates = 0;
  while (rayQueryProceedEXT(query)) {
    candidates++;
    if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionTriangleEXT) {
      if (rayQueryGetIntersectionBarycentricsEXT(query, false).x > 0.6) continue;
      rayQueryConfirmIntersectionEXT(query);
    } else {
      vec3 origin = rayQueryGetIntersectionObjectRayOriginEXT(query, false);
      float t = 1 - origin.z;
      bool isFirst = rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT;
      if (length(origin.xy) > 0.5 || (!isFirst && t > rayQueryGetIntersectionTEXT(query, true))) continue;
      rayQueryGenerateIntersectionEXT(query, t);
      if (origin.x > 0.2) { rayQueryTerminateEXT(query); return -candidates; }
    }
  }
  return candidates;
}
void main() {
  uvec2 cell = gl_GlobalInvocationID.xy;
  rayQueryEXT query;
  vec4 sum = vec4(0), first = vec4(0);
  for (int i = 0; i < 2; i++) {
    rayQueryInitializeEXT(query, world, gl_RayFlagsNoneEXT, 0xff, originOf(cell), 2.9 * i, forward, 20);
    float candidates = search(query);
    uint kind = rayQueryGetIntersectionTypeEXT(query, true);
    if (i == 0) first = vec4(kind, candidates, rayQueryGetRayTMinEXT(query), rayQueryGetWorldRayOriginEXT(query).x);
    if (kind == gl_RayQueryCommittedIntersectionNoneEXT) continue;
    sum.x += rayQueryGetIntersectionTEXT(query, true) + rayQueryGetIntersectionInstanceCustomIndexEXT(query, true);
    sum.yzw += rayQueryGetIntersectionObjectToWorldEXT(query, true) * vec4(1, 2, 3, 1);
  }
  results[2 * (cell.y * ${GRID} + cell.x)] = first;
  results[2 * (cell.y * ${GRID} + cell.x) + 1] = sum;
}`;

const PIPELINE = {
  rgen: `${TRACING}
layout(location = 0) rayPayloadEXT Payload payload;
layout(location = 1) callableDataEXT vec4 data;
void shoot(float from) { traceRayEXT(world, gl_RayFlagsNoneEXT, 0xff, 0, 0, 0, originOf(gl_LaunchIDEXT.xy), from, forward, 20, 0); }
void main() {
  payload = Payload(vec4(1), -1, 0, float[](0, 0, 0));
  results[slot() + 1] = vec4(3);
  shoot(0);
  float kind = payload.kind;
  vec4 colour = payload.colour + results[slot() + 1];
  results[slot() + 1] = vec4(5);
  payload.colour = vec4(2);
  shoot(2.9);
  data = colour;
  for (int i = 0; i < 2; i++) executeCallableEXT(0, 1);
  results[slot()] = vec4(kind, payload.seen[0], payload.seen[1], payload.seen[2]);
  results[slot() + 1] += data + payload.colour;
}`,
  rint: `${TRACING}
hitAttributeEXT vec2 attributes;
void main() {
  vec3 origin = gl_ObjectRayOriginEXT;
  if (length(origin.xy) > 0.5) return;
  attributes = origin.xy;
  bool taken = reportIntersectionEXT(1.3 - origin.z, 7);
  attributes = vec2(float(taken), 0.25);
  if (origin.y > 0) reportIntersectionEXT(0.8 - origin.z, 8);
}`,
  rahit: `${TRACING}
layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT vec2 attributes;
void judge(float x) {
  payload.seen[gl_InstanceID % 3] += 1;
  if (x > 0.6 && gl_HitKindEXT > 127) ignoreIntersectionEXT;
  payload.seen[gl_InstanceID % 3] += 0.5;
}
void main() {
  judge(attributes.x);
  if (attributes.y > 0.7) { payload.colour.x = 9; terminateRayEXT; }
  payload.colour.x = 4;
}`,
  rchit: `${TRACING}
layout(location = 0) rayPayloadInEXT Payload payload;
layout(location = 1) rayPayloadEXT Payload bounce;
layout(shaderRecordEXT) buffer Record { vec4 tint; };
hitAttributeEXT vec2 attributes;
void main() {
  payload.kind = gl_HitKindEXT > 127 ? 1 : 2;
  payload.colour += tint * vec4(attributes, gl_HitTEXT, gl_InstanceCustomIndexEXT + gl_PrimitiveID);
  payload.colour.xyz += gl_ObjectToWorldEXT[3] + gl_WorldToObjectEXT * vec4(gl_WorldRayDirectionEXT, 1);
  results[slot() + 1] *= 2;
  if (payload.depth > 0) return;
  bounce = payload;
  bounce.depth++;
  traceRayEXT(world, gl_RayFlagsNoneEXT, 0xff, 0, 0, 0, gl_WorldRayOriginEXT, gl_HitTEXT + 0.1, forward, 20, 1);
  payload.colour += 0.5 * bounce.colour;
}`,
  rmiss: `${TRACING}
layout(location = 0) rayPayloadInEXT Payload payload;
void main() {
  payload.kind = 0;
  payload.colour *= vec4(gl_WorldRayOriginEXT, gl_RayTminEXT + gl_RayTmaxEXT);
}`,
  rcall: `${TRACING}
layout(location = 1) callableDataInEXT vec4 data;
layout(shaderRecordEXT) buffer Record { vec4 tint; };
void main() { data = data.yzwx * 0.5 + tint; }`,
};

/** The sources of each pipeline, by stage. */
export const RAY_PROGRAMS: Readonly<Record<string, Partial<Record<RayStage, string>>>> = {
  "ray queries": { comp: QUERY },
  "ray tracing": PIPELINE,
};
