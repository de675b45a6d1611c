# The build folder has the shape of an installed prefix, so that its objcore command and pkg-config
# modules work in place. Every path in a prefix is relative, so that a prefix can be moved.

set(OBJCORE_STAGE "${PROJECT_BINARY_DIR}")

# Installs a file or folder of the source tree as DESTINATION, and links to it from the build folder.
function(objcore_install_source source destination component)
  set(source "${PROJECT_SOURCE_DIR}/${source}")
  cmake_path(GET destination PARENT_PATH parent)
  file(MAKE_DIRECTORY "${OBJCORE_STAGE}/${parent}")
  file(CREATE_LINK "${source}" "${OBJCORE_STAGE}/${destination}" SYMBOLIC)
  if(IS_DIRECTORY "${source}")
    install(DIRECTORY "${source}/" DESTINATION "${destination}" COMPONENT ${component}
            USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN *.in EXCLUDE)
  else()
    cmake_path(GET destination FILENAME name)
    file(READ "${source}" start LIMIT 2)
    set(kind FILES)
    if(start MATCHES "^#!")
      set(kind PROGRAMS)
    endif()
    install(${kind} "${source}" DESTINATION "${parent}" RENAME "${name}" COMPONENT ${component})
  endif()
endfunction()

# Writes a file of the prefix from a template in this folder.
function(objcore_install_template template destination)
  configure_file("${PROJECT_SOURCE_DIR}/cmake/${template}" "${OBJCORE_STAGE}/${destination}" @ONLY)
  cmake_path(GET destination PARENT_PATH parent)
  install(FILES "${OBJCORE_STAGE}/${destination}" DESTINATION "${parent}" COMPONENT dev)
endfunction()

function(objcore_install_target target folder)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "$<1:${OBJCORE_STAGE}/${folder}>"
    ARCHIVE_OUTPUT_DIRECTORY "$<1:${OBJCORE_STAGE}/${folder}>"
    BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS ${target} ${ARGN}
    LIBRARY DESTINATION "${folder}" COMPONENT runtime NAMELINK_COMPONENT dev
    ARCHIVE DESTINATION "${folder}" COMPONENT dev)
endfunction()
