# Near calls, on x86-64: see src/near/imports.h.

# The target NAME-near-build writes FOLDER/near-build.h, which names this build of SOURCES.
function(objcore_name_build name folder sources)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS src/*.h src/*.inc)
  set(settings
    "${name} ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} ${CMAKE_C_FLAGS} ${OBJCORE_CHECKING}")
  set(script "${PROJECT_SOURCE_DIR}/cmake/near-build.cmake")
  add_custom_command(OUTPUT "${folder}/near-build.h" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${folder}/near-build.h" "-DSETTINGS=${settings}"
            "-DFILES=${sources};${headers}" -P "${script}"
    DEPENDS ${sources} ${headers} "${script}")
  add_custom_target(${name}-near-build DEPENDS "${folder}/near-build.h")
endfunction()

# Compiles the program's copy, from those of SOURCES that define entry points. It is optimised in
# every build type, since they must end in jumps.
function(objcore_add_near_objects name sources includes)
  objcore_glob(own_sources near/program)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" entries REGEX "^ENTRY\\(")
    if(entries)
      list(APPEND own_sources "${source}")
    endif()
  endforeach()
  add_library(${name}-near-flags INTERFACE)
  target_include_directories(${name}-near-flags INTERFACE ${includes} include)
  target_compile_options(${name}-near-flags INTERFACE -fPIC ${OBJCORE_LIBRARY_FLAGS}
    ${OBJCORE_BRANCH_PROTECTION} -O2 -g0 -fno-lto -fno-sanitize=all -DOBJCORE_NEAR
    $<$<BOOL:${OBJCORE_CHECKING}>:-DOBJCORE_CHECKING> -includenear/imports.h)
  add_library(${name}-near-objects OBJECT ${own_sources})
  add_dependencies(${name}-near-objects ${name}-near-build)
  target_link_libraries(${name}-near-objects PRIVATE ${name}-near-flags)
endfunction()

# Makes the copy into the archive NAME-near, in which only the entry points are global.
function(objcore_add_near_archive name folder)
  add_executable(${name}-near-merged $<TARGET_OBJECTS:${name}-near-objects>)
  objcore_archive_merged(${name}-near ${name}-near-merged ${name}-near
    --wildcard --keep-global-symbol=*_near --remove-section=.llvm_addrsig)
  objcore_install_target(${name}-near ${folder} EXPORT objcore)
endfunction()

# Makes the copy into libobjc-near.so, which the library NAME lends to programs.
function(objcore_add_lent_library name folder)
  set(exports "${PROJECT_SOURCE_DIR}/cmake/lent.map")
  add_library(${name}-lent MODULE src/near/lent/program/table.c $<TARGET_OBJECTS:${name}-near-objects>)
  set_target_properties(${name}-lent PROPERTIES OUTPUT_NAME objc-near LINK_DEPENDS "${exports}"
    INSTALL_RPATH "$ORIGIN")
  target_link_libraries(${name}-lent PRIVATE ${name}-near-flags ${name})
  # Every launch maps it, and pays for each segment.
  target_link_options(${name}-lent PRIVATE "LINKER:--version-script=${exports}" -nostartfiles
    LINKER:-z,nodelete,-z,now,-z,relro,-z,noseparate-code,--as-needed)
  objcore_install_target(${name}-lent ${folder})
endfunction()
