# For find_package(objcore): objcore::objcore, objcore::foundation and objcore::gnustep, and each of
# those with -static.
include("${CMAKE_CURRENT_LIST_DIR}/objcore-linking.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/objcore-targets.cmake")
