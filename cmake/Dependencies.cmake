# Names a missing library when configuring, rather than in the middle of the build.

include(CheckIncludeFile)
function(objcore_require header package)
  string(MAKE_C_IDENTIFIER "OBJCORE_HAVE_${header}" found)
  set(CMAKE_REQUIRED_QUIET ON)
  check_include_file(${header} ${found})
  if(NOT ${found})
    unset(${found} CACHE)
    message(SEND_ERROR "objcore needs <${header}>, from Debian's ${package}. "
                       "`scripts/install-packages build` installs all that the build needs.")
  endif()
endfunction()

objcore_require(xxhash.h libxxhash-dev)
if(OBJCORE_FOUNDATION)
  objcore_require(ffi.h libffi-dev)
  objcore_require(unistr.h libunistring-dev)
endif()
if(OBJCORE_TOOL)
  objcore_require(gelf.h libelf-dev)
  objcore_require(cjson/cJSON.h libcjson-dev)
endif()
