cmake_minimum_required(VERSION 3.20)
project(shaders NONE)

find_program(NIR nir REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)

# One run compiles them all. An output that has not changed is not written, so nothing that uses it is rebuilt.
list(JOIN sources "\n" lines)
file(GENERATE OUTPUT shaders.args CONTENT "${lines}\n")
list(TRANSFORM sources REPLACE ".*/(.*)" "spv/\\1.spv" OUTPUT_VARIABLE outputs)

add_custom_command(
  OUTPUT shaders.stamp
  BYPRODUCTS ${outputs}
  COMMAND "${NIR}" opt @shaders.args -O -o spv/ --depfile shaders.d --depfile-target shaders.stamp
  COMMAND "${CMAKE_COMMAND}" -E touch shaders.stamp
  DEPENDS ${sources} "${CMAKE_CURRENT_BINARY_DIR}/shaders.args"
  DEPFILE shaders.d
  VERBATIM)
add_custom_target(shaders ALL DEPENDS shaders.stamp)
