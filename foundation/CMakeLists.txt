# Foundation sees the runtime through its public headers alone, and counts references by hand.
file(GLOB sources CONFIGURE_DEPENDS */*.m */*.c */*_${OBJCORE_ARCH}.S)
# Most methods are short and called in loops, so each starts a fetch block.
objcore_add_library(objcore-foundation
  SOURCES ${sources}
  INCLUDES "${CMAKE_CURRENT_SOURCE_DIR}"
  OPTIONS -falign-functions=64 $<$<COMPILE_LANGUAGE:OBJC>:-Wno-unused-parameter>
  USES objcore
  LIBRARIES ffi unistring m)
