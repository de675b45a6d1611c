# A user's project. It takes objcore from the repository OBJCORE_GIT if that is set.
cmake_minimum_required(VERSION 4.4)
project(hello OBJC)

if(OBJCORE_GIT)
  include(FetchContent)
  FetchContent_Declare(objcore GIT_REPOSITORY "${OBJCORE_GIT}" GIT_TAG "${OBJCORE_COMMIT}")
  FetchContent_MakeAvailable(objcore)
else()
  find_package(objcore 1.0 REQUIRED)
endif()

add_compile_options(-O2 -fobjc-arc -Wall -Werror)
add_executable(hello hello.m)
target_link_libraries(hello PRIVATE objcore::foundation)
add_executable(hello-static hello.m)
target_link_libraries(hello-static PRIVATE objcore::foundation-static)
