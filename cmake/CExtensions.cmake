# Read by CMake as it enables C: see Compilers.cmake.
list(REMOVE_ITEM CMAKE_C_SOURCE_FILE_EXTENSIONS m)
