# On Linux, CMake gives a target that is linked as Objective-C no rpath and no soname. This lends it
# C's flags, through the cache so that they reach every folder of the user's project.
function(objcore_lend_link_flags)
  foreach(language OBJC OBJCXX)
    foreach(flag RUNTIME_C_FLAG RUNTIME_C_FLAG_SEP RPATH_LINK_C_FLAG SONAME_C_FLAG)
      string(REPLACE _C_ _${language}_ own ${flag})
      foreach(kind EXECUTABLE SHARED_LIBRARY SHARED_MODULE)
        if(NOT CMAKE_${kind}_${own})
          set(CMAKE_${kind}_${own} "${CMAKE_SHARED_LIBRARY_${flag}}" CACHE INTERNAL "")
        endif()
      endforeach()
    endforeach()
  endforeach()
endfunction()

objcore_lend_link_flags()
