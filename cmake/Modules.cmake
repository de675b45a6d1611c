# What users build against: headers, pkg-config modules and CMake targets.

objcore_install_source(include/objc include/objcore/objc dev)
objcore_install_source(include/Block.h include/objcore/Block.h dev)
objcore_install_source(include/Block_private.h include/objcore/Block_private.h dev)

# Gives a library and its archive the flags that their users need, and the name objcore::ALIAS.
function(objcore_publish name alias include_folder flags)
  foreach(suffix "" -static)
    set(target ${name}${suffix})
    if(NOT TARGET ${target})
      continue()
    endif()
    add_library(objcore::${alias}${suffix} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${alias}${suffix})
    foreach(folder ${include_folder} include/objcore)
      target_include_directories(${target} INTERFACE
        "$<BUILD_INTERFACE:${OBJCORE_STAGE}/${folder}>" $<INSTALL_INTERFACE:${folder}>)
    endforeach()
    target_compile_options(${target} INTERFACE "$<$<COMPILE_LANGUAGE:OBJC,OBJCXX>:${flags}>")
    target_link_options(${target} INTERFACE ${OBJCORE_SANITIZE_FLAGS})
  endforeach()
  if(TARGET ${name}-near)
    # Directly, since it must come before the library, which has stand-ins for its functions.
    set_property(TARGET ${name} PROPERTY INTERFACE_LINK_LIBRARIES_DIRECT
      $<BUILD_INTERFACE:${name}-near> $<INSTALL_INTERFACE:objcore::${name}-near>)
  endif()
  get_target_property(private_libs ${name} OBJCORE_LIBRARIES)
  list(TRANSFORM private_libs PREPEND -l REGEX "^[^-/]")
  list(JOIN private_libs " " private_libs)
  list(JOIN flags " " cflags)
  list(JOIN OBJCORE_SANITIZE_FLAGS " " sanitize)
  objcore_install_template(${name}.pc.in lib/pkgconfig/${name}.pc)
endfunction()

set(near "")
if(TARGET objcore-near)
  set(near -lobjcore-near)
endif()
objcore_publish(objcore objcore "" "${OBJCORE_APPLE_FLAGS}")
objcore_install_template(libobjc.in lib/objcore/libobjc.so)
objcore_install_template(libobjc.in lib/objcore/libobjc.a)
if(TARGET objcore-foundation)
  objcore_install_source(include/Foundation include/objcore/foundation/Foundation dev)
  objcore_publish(objcore-foundation foundation include/objcore/foundation "")
endif()
if(TARGET objcore-gnustep)
  objcore_install_source(include/gnustep include/objcore/gnustep dev)
  objcore_publish(objcore-gnustep gnustep include/objcore/gnustep "${OBJCORE_GNUSTEP_FLAGS}")
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(objcore-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/objcore-config.cmake "${PROJECT_BINARY_DIR}/objcore-config-version.cmake"
        DESTINATION lib/cmake/objcore COMPONENT dev)
install(EXPORT objcore NAMESPACE objcore:: FILE objcore-targets.cmake DESTINATION lib/cmake/objcore
        COMPONENT dev)
