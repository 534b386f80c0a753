#!/usr/bin/env bash
# Builds the example with Ninja and with make, and checks what each change rebuilds. It needs those, CMake and a built `nir`.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$generator: $1" >&2
  exit 1
}
build() { cmake --build "$project/build" >"$work/log" || fail "$(cat "$work/log")"; }
ran() { grep -q "Generating shaders.stamp" "$work/log"; }

for generator in Ninja "Unix Makefiles"; do
  project="$work/with $generator"
  mkdir -p "$project/shaders"
  cp "$here/CMakeLists.txt" "$project"
  echo '#define COLOR vec4(1)' >"$project/shaders/color.glsl"
  printf '%s\n' '#version 450' '#extension GL_GOOGLE_include_directive : require' '#include "color.glsl"' \
    'layout(location = 0) out vec4 color;' 'void main() { color = COLOR; }' >"$project/shaders/flat.frag"
  cmake -S "$project" -B "$project/build" -G "$generator" -DNIR="$here/../../packages/cli/bin/nir.js" >/dev/null
  build
  ran || fail "the first build did not run nir"
  cp "$project/build/spv/flat.frag.spv" "$work/first.spv"
  build
  if ran; then fail "nir ran though nothing had changed"; fi
  echo '#define COLOR vec4(0.5)' >"$project/shaders/color.glsl"
  build
  if cmp -s "$project/build/spv/flat.frag.spv" "$work/first.spv"; then fail "a change to an included file was missed"; fi
  echo "$generator: ok"
done
