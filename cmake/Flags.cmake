# Flags for users' code (the one source for pkg-config, the CMake targets and objcore cc), then ours.

if(NOT CMAKE_OBJC_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "${CMAKE_OBJC_COMPILER} is not clang, which objcore needs for Objective-C. "
                      "Configure a fresh build folder with OBJC=clang.")
endif()

foreach(language C OBJC)
  set(oldest ${OBJCORE_OLDEST_${CMAKE_${language}_COMPILER_ID}})
  if(CMAKE_${language}_COMPILER_VERSION VERSION_LESS oldest)
    message(FATAL_ERROR "${CMAKE_${language}_COMPILER} is version ${CMAKE_${language}_COMPILER_VERSION}, "
                        "and building objcore needs ${oldest} or later.")
  endif()
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
  set(CMAKE_${language}_EXTENSIONS ON)
endforeach()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(OBJCORE_ARCH x86_64)
  set(OBJCORE_BRANCH_PROTECTION -fcf-protection=full)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(OBJCORE_ARCH aarch64)
  set(OBJCORE_BRANCH_PROTECTION -mbranch-protection=standard)
else()
  message(FATAL_ERROR "objcore runs on x86-64 and AArch64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()

set(OBJCORE_SANITIZE_FLAGS "")
if(OBJCORE_SANITIZE)
  # One flag each, since a comma would split a generator expression.
  string(REPLACE "," ";" OBJCORE_SANITIZE_FLAGS "${OBJCORE_SANITIZE}")
  list(TRANSFORM OBJCORE_SANITIZE_FLAGS PREPEND -fsanitize=)
  # Methods are called through casts, and the check of vtables links only with clang++.
  list(APPEND OBJCORE_SANITIZE_FLAGS -fno-sanitize-recover=undefined -fno-sanitize=vptr
    -fno-sanitize=function)
endif()

# One set of flags serves C and Objective-C, with ARC or without, so some go unused each time.
set(OBJCORE_APPLE_FLAGS
  --start-no-unused-arguments -fobjc-runtime=macosx-10.15 -fblocks -fexceptions -fobjc-weak
  -fobjc-arc-exceptions -includeobjc/objc-image.h --end-no-unused-arguments
  ${OBJCORE_SANITIZE_FLAGS})
set(OBJCORE_GNUSTEP_FLAGS
  --start-no-unused-arguments -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-weak
  -fobjc-arc-exceptions -includeobjc/objc-calls.h --end-no-unused-arguments
  ${OBJCORE_SANITIZE_FLAGS})

# Optimised unless a build type says otherwise, also inside a project that names none.
set(OBJCORE_OPTIMISE "$<$<CONFIG:>:-O2;-DNDEBUG>")
set(OBJCORE_COMMON_FLAGS -D_GNU_SOURCE -Wall -Wextra)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${OBJCORE_WERROR})
set(OBJCORE_LIBRARY_FLAGS ${OBJCORE_COMMON_FLAGS} ${OBJCORE_SANITIZE_FLAGS}
  "$<$<NOT:$<COMPILE_LANGUAGE:ASM>>:-fexceptions;-fvisibility=hidden;-ftls-model=initial-exec>"
  "$<$<NOT:$<COMPILE_LANGUAGE:ASM>>:-fno-plt;-fno-semantic-interposition>"
  $<$<COMPILE_LANGUAGE:ASM>:-Wa,--noexecstack>
  "$<$<COMPILE_LANGUAGE:OBJC>:${OBJCORE_APPLE_FLAGS}>")
if(OBJCORE_SANITIZE)
  list(APPEND OBJCORE_LIBRARY_FLAGS -g -fno-omit-frame-pointer)
endif()

# Calls bind inside a library. Data stays preemptible, for the copy relocations of non-PIE programs,
# and so do the functions whose addresses programs compare or that another blocks runtime defines.
# Linkers differ in how they combine these options, so the choice of linker is fixed.
set(OBJCORE_LINK_FLAGS -fuse-ld=bfd ${OBJCORE_SANITIZE_FLAGS}
  LINKER:-z,nodelete,-z,now,-z,relro,-z,noexecstack,--as-needed,--hash-style=gnu,-O1
  LINKER:--dynamic-list-data "LINKER:--export-dynamic-symbol=_objc_msgForward*"
  "LINKER:--export-dynamic-symbol=_Block_*")
if(NOT OBJCORE_SANITIZE)
  list(APPEND OBJCORE_LINK_FLAGS LINKER:-z,defs)
endif()

include(CheckCSourceCompiles)
function(objcore_check_link result)
  set(CMAKE_REQUIRED_QUIET ON)
  list(JOIN ARGN " " CMAKE_REQUIRED_FLAGS)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fuse-ld=bfd)
  check_c_source_compiles([[
    #include <features.h>
    #if !__GLIBC_PREREQ(2, 36)
    #error
    #endif
    int main(void) { return 0; }]] ${result} FAIL_REGEX "ignored")
endfunction()

objcore_check_link(OBJCORE_HAVE_RELR -Wl,-z,pack-relative-relocs)
if(OBJCORE_HAVE_RELR)
  list(APPEND OBJCORE_LINK_FLAGS LINKER:-z,pack-relative-relocs)
endif()

set(OBJCORE_LTO_FLAGS "")
if(OBJCORE_LTO AND CMAKE_C_COMPILER_ID MATCHES "Clang" AND NOT OBJCORE_SANITIZE)
  objcore_check_link(OBJCORE_HAVE_LTO -flto)
  if(OBJCORE_HAVE_LTO)
    set(OBJCORE_LTO_FLAGS -flto)
  endif()
endif()
