# The objcore command and the debugger helpers.

function(objcore_c_strings result)
  list(TRANSFORM ARGN REPLACE "(.+)" "\"\\1\", ")
  string(CONCAT strings ${ARGN})
  set(${result} "${strings}" PARENT_SCOPE)
endfunction()

set(foundation_libraries "")
if(TARGET objcore-foundation)
  get_target_property(foundation_libraries objcore-foundation OBJCORE_LIBRARIES)
  list(TRANSFORM foundation_libraries PREPEND -l REGEX "^[^-/]")
endif()
objcore_c_strings(apple_flags ${OBJCORE_APPLE_FLAGS})
objcore_c_strings(foundation_libraries ${foundation_libraries})
configure_file(objcore/config.h.in config.h @ONLY)

file(GLOB sources CONFIGURE_DEPENDS objcore/*.c objcore/*/*.c ../src/inspect/always/symbols.c)
add_executable(objcore-command ${sources})
set_target_properties(objcore-command PROPERTIES OUTPUT_NAME objcore
  RUNTIME_OUTPUT_DIRECTORY "$<1:${OBJCORE_STAGE}/bin>")
target_compile_options(objcore-command PRIVATE ${OBJCORE_OPTIMISE} ${OBJCORE_COMMON_FLAGS})
target_include_directories(objcore-command PRIVATE objcore "${CMAKE_CURRENT_BINARY_DIR}"
  "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(objcore-command PRIVATE elf cjson)
install(TARGETS objcore-command RUNTIME DESTINATION bin COMPONENT tools)

objcore_install_source(tools/gdb share/objcore/gdb tools)
objcore_install_source(tools/lldb share/objcore/lldb tools)
objcore_install_source(tools/gnustep/build-base libexec/objcore/build-base tools)
objcore_install_source(scripts/install-packages libexec/objcore/install-packages tools)
objcore_install_source(scripts/packages/base.txt libexec/objcore/packages/base.txt tools)
objcore_install_source(tools/shell/objcore.bash share/bash-completion/completions/objcore tools)

configure_file(../cmake/gdb-auto-load.cmake.in gdb-auto-load.cmake @ONLY)
install(SCRIPT "${CMAKE_CURRENT_BINARY_DIR}/gdb-auto-load.cmake" COMPONENT tools)

if(NOT CMAKE_CROSSCOMPILING)
  set(manual "${OBJCORE_STAGE}/share/man/man1/objcore.1")
  file(MAKE_DIRECTORY "${OBJCORE_STAGE}/share/man/man1")
  add_custom_command(OUTPUT "${manual}" DEPENDS objcore-command shell/write-manual VERBATIM
    COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/shell/write-manual" $<TARGET_FILE:objcore-command> "${manual}")
  add_custom_target(objcore-manual ALL DEPENDS "${manual}")
  install(FILES "${manual}" DESTINATION share/man/man1 COMPONENT tools)
endif()
