# objcore_add_library(NAME SOURCES ... [OPTIONS ...] [INCLUDES ...] [USES ...] [LIBRARIES ...]
#                     [STATIC_LIBRARIES ...] [AFTER target] [LTO] [FILE name] [FOLDER folder]
#                     [SOVERSION n] [UNVERSIONED] [VARIANT])
#
# Makes the shared library NAME and the archive NAME-static. They share their objects, but for
# sources that test OBJCORE_STATIC. USES names other libraries made here; LIBRARIES names the
# system's, as for -l, and STATIC_LIBRARIES those that only the archive needs. A VARIANT is only ever
# chosen at launch, so it gets no archive and no name to link by.
function(objcore_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LTO;UNVERSIONED;VARIANT" "AFTER;FILE;FOLDER;SOVERSION"
                        "SOURCES;OPTIONS;INCLUDES;USES;LIBRARIES;STATIC_LIBRARIES")
  set(file ${name})
  set(folder lib)
  set(soversion ${PROJECT_VERSION_MAJOR})
  foreach(setting file folder soversion)
    string(TOUPPER ${setting} keyword)
    if(arg_${keyword})
      set(${setting} ${arg_${keyword}})
    endif()
  endforeach()
  set(lto $<$<BOOL:${arg_LTO}>:${OBJCORE_LTO_FLAGS}>)

  add_library(${name}-flags INTERFACE)
  target_include_directories(${name}-flags INTERFACE ${arg_INCLUDES} "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${name}-flags INTERFACE -fPIC
    ${OBJCORE_OPTIMISE} ${OBJCORE_LIBRARY_FLAGS} $<$<COMPILE_LANGUAGE:C>:${lto}> ${arg_OPTIONS})

  set(unshared "")
  foreach(source IN LISTS arg_SOURCES)
    file(STRINGS "${source}" tests REGEX "^#.*OBJCORE_STATIC")
    if(tests)
      list(APPEND unshared "${source}")
      list(REMOVE_ITEM arg_SOURCES "${source}")
    endif()
  endforeach()
  add_library(${name}-objects OBJECT ${arg_SOURCES})
  target_link_libraries(${name}-objects PRIVATE ${name}-flags)
  if(arg_AFTER)
    add_dependencies(${name}-objects ${arg_AFTER})
  endif()
  set(inputs $<TARGET_OBJECTS:${name}-objects> ${unshared})

  set(exports "${PROJECT_SOURCE_DIR}/cmake/versioned.map")
  if(arg_UNVERSIONED)
    set(exports "${PROJECT_SOURCE_DIR}/cmake/unversioned.map")
  endif()
  add_library(${name} SHARED ${inputs})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${file} SOVERSION ${soversion}
    LINKER_LANGUAGE C LINK_DEPENDS "${exports}")
  target_link_options(${name} PRIVATE ${OBJCORE_LINK_FLAGS} ${lto} "LINKER:--version-script=${exports}")
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${name}-flags ${arg_LIBRARIES})
  list(APPEND arg_LIBRARIES ${arg_STATIC_LIBRARIES})
  set_target_properties(${name} PROPERTIES OBJCORE_LIBRARIES "${arg_LIBRARIES}")
  if(arg_USES)
    set_target_properties(${name} PROPERTIES INSTALL_RPATH "$ORIGIN")
  endif()

  if(arg_VARIANT)
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${OBJCORE_STAGE}/${folder}>")
    install(TARGETS ${name} LIBRARY DESTINATION ${folder} COMPONENT tools NAMELINK_SKIP)
    return()
  endif()
  objcore_install_target(${name} ${folder} EXPORT objcore)
  if(OBJCORE_STATIC AND NOT OBJCORE_SANITIZE)
    objcore_add_archive(${name} ${file} ${folder} "${inputs}" "${lto}")
    list(TRANSFORM arg_USES APPEND -static)
    target_link_libraries(${name}-static INTERFACE ${arg_USES} ${arg_LIBRARIES})
  endif()
endfunction()

# An archive has one member, whose internal names are local: a program gets all of its categories
# and constructors, and cannot collide with its internals.
function(objcore_add_archive name file folder inputs lto)
  add_executable(${name}-merged ${inputs})
  target_link_libraries(${name}-merged PRIVATE ${name}-flags)
  target_compile_definitions(${name}-merged PRIVATE OBJCORE_STATIC)
  target_link_options(${name}-merged PRIVATE ${lto})
  objcore_archive_merged(${name}-static ${name}-merged ${file} --localize-hidden)
  objcore_install_target(${name}-static ${folder} EXPORT objcore)
endfunction()

# Makes the archive NAME, whose one member is all the objects of the target MERGED. The remaining
# arguments tell objcopy which names become local.
function(objcore_archive_merged name merged file)
  set_target_properties(${merged} PROPERTIES LINKER_LANGUAGE C POSITION_INDEPENDENT_CODE OFF
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/merged")
  target_link_options(${merged} PRIVATE -r -nostdlib -fuse-ld=bfd
    LINKER:--force-group-allocation,--build-id=none)
  set(member "${CMAKE_CURRENT_BINARY_DIR}/merged/${name}.o")
  add_custom_command(OUTPUT "${member}" DEPENDS ${merged} VERBATIM
    COMMAND "${CMAKE_OBJCOPY}" ${ARGN} $<TARGET_FILE:${merged}> "${member}")
  add_library(${name} STATIC "${member}")
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${file} LINKER_LANGUAGE C)
endfunction()
