# CPack: three Debian packages, one relocatable binary tarball, and the source tarball.

install(FILES LICENSE DESTINATION share/doc/objcore COMPONENT runtime)
install(FILES CHANGELOG.md DESTINATION share/doc/objcore COMPONENT dev)
install(DIRECTORY docs examples DESTINATION share/doc/objcore COMPONENT dev)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME objcore-${PROJECT_VERSION}-linux-${OBJCORE_ARCH})
set(CPACK_PACKAGE_CONTACT "The objcore authors")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME objcore-${PROJECT_VERSION})
string(REGEX REPLACE "[][+*?.()^$|\\]" "\\\\\\0" root "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${root}/(\\.git(/|$)|build[^/]*/)" /__pycache__/ "/\\.mypy_cache/"
                              /node_modules/)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${OBJCORE_STAGE}/lib")

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libobjcore${PROJECT_VERSION_MAJOR})
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The shared libraries.")
# The runtime loads it at the first exception, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS libstdc++6)

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libobjcore-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "Headers, static libraries, pkg-config and CMake files.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "${CPACK_DEBIAN_RUNTIME_PACKAGE_NAME} (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS "libffi-dev, libunistring-dev, pkgconf")

set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME objcore)
set(CPACK_DEBIAN_TOOLS_DESCRIPTION "The objcore command, which builds, runs and inspects programs.")
set(CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS
    "libobjcore-dev (= ${PROJECT_VERSION}), clang-19 | clang-22 | clang (>= 1:14)")
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS "gdb, libdw1")

include(CPack)
