# The runtime: one set of sources, compiled for each ABI and each variant.

include(cmake/Near.cmake)

function(objcore_glob result)
  set(patterns "")
  foreach(folder IN LISTS ARGN)
    list(APPEND patterns "src/${folder}/*.c" "src/${folder}/*.S" "src/${folder}/*.m")
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/abi/apple/start\\.c$")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# objcore_add_runtime(NAME ABI FOLDER folder NEAR linked|lent FOLDERS ... NAMING ...)
# NAMING is passed on to objcore_add_library.
function(objcore_add_runtime name abi)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "FOLDER;NEAR" "FOLDERS;NAMING")
  objcore_glob(sources base arch arch/${OBJCORE_ARCH} heap model dispatch object block exception
               loader api inspect/always abi/${abi} ${arg_FOLDERS})
  objcore_glob(inspect_sources inspect)
  set(includes src src/abi/${abi} src/arch/${OBJCORE_ARCH})
  if(OBJCORE_ARCH STREQUAL x86_64)
    objcore_glob(near_sources near near/${arg_NEAR})
    objcore_glob(copy_sources near/program near/${arg_NEAR}/program)
    list(APPEND sources ${near_sources})
    list(APPEND includes "${PROJECT_BINARY_DIR}/${abi}")
    objcore_name_build(${name} "${PROJECT_BINARY_DIR}/${abi}" "${sources};${copy_sources}")
    objcore_add_near_objects(${name} "${sources}" "${includes}")
    set(after AFTER ${name}-near-build)
  endif()
  set(common ${arg_NAMING} SOURCES ${sources} STATIC_LIBRARIES stdc++ INCLUDES ${includes} ${after}
    OPTIONS $<$<BOOL:${OBJCORE_CHECKING}>:-DOBJCORE_CHECKING>)

  objcore_add_library(${name} ${common} FOLDER ${arg_FOLDER} LTO)
  if(OBJCORE_INSPECT)
    objcore_add_library(${name}-inspect ${common} VARIANT FOLDER lib/objcore/inspect
      SOURCES ${inspect_sources} OPTIONS -DOBJCORE_INSPECT)
  endif()
  if(OBJCORE_DEBUG)
    objcore_add_library(${name}-debug ${common} VARIANT FOLDER lib/objcore/debug
      OPTIONS -DOBJCORE_DEBUG -O0 -g)
  endif()
endfunction()

objcore_add_runtime(objcore apple FOLDER lib NEAR linked FOLDERS root NAMING FILE objcore)
if(TARGET objcore-near-objects)
  objcore_add_near_archive(objcore lib)
endif()
if(OBJCORE_GNUSTEP)
  objcore_add_runtime(objcore-gnustep gnustep FOLDER lib/objcore/gnustep NEAR lent
    NAMING FILE objc SOVERSION 4.6 UNVERSIONED)
  if(TARGET objcore-gnustep-near-objects)
    objcore_add_lent_library(objcore-gnustep lib/objcore/gnustep)
  endif()
endif()

objcore_glob(preload_sources inspect/preload)
if(OBJCORE_INSPECT)
  add_library(objcore-preload MODULE ${preload_sources})
  target_include_directories(objcore-preload PRIVATE src include)
  target_compile_options(objcore-preload PRIVATE ${OBJCORE_OPTIMISE} ${OBJCORE_COMMON_FLAGS})
  set_target_properties(objcore-preload PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "$<1:${OBJCORE_STAGE}/lib/objcore/inspect>")
  install(TARGETS objcore-preload LIBRARY DESTINATION lib/objcore/inspect COMPONENT tools)
endif()

# The start object is named as an archive, as glibc's libmcheck.a is: every linker and build system
# then finds it by -l, and links it whether or not anything refers to it.
add_library(objcore-start-objects OBJECT src/abi/apple/start.c)
target_include_directories(objcore-start-objects PRIVATE include)
target_compile_options(objcore-start-objects PRIVATE -O2 -fPIC -fno-plt -fno-lto ${OBJCORE_BRANCH_PROTECTION})
set(start "${OBJCORE_STAGE}/lib/libobjcore-start.a")
add_custom_command(OUTPUT "${start}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_OBJECTS:objcore-start-objects> "${start}"
  DEPENDS objcore-start-objects $<TARGET_OBJECTS:objcore-start-objects>)
add_custom_target(objcore-start ALL DEPENDS "${start}")
install(FILES "${start}" DESTINATION lib COMPONENT dev)
