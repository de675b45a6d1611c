# For find_package(objcore): objcore::objcore, objcore::foundation and objcore::gnustep, and each of
# those with -static.
if(CMAKE_VERSION VERSION_LESS 4.4)
  set(objcore_FOUND FALSE)
  set(objcore_NOT_FOUND_MESSAGE "objcore needs CMake 4.4 or later, and this is ${CMAKE_VERSION}.")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/objcore-targets.cmake")
