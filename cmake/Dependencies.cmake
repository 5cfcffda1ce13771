# The libraries under Mica. All are private: no public header includes one.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(MICA_LIBS REQUIRED IMPORTED_TARGET gmp mpfr jansson)
find_package(mimalloc CONFIG REQUIRED)
find_path(MICA_UTHASH uthash.h REQUIRED)
find_path(MICA_XXHASH xxhash.h REQUIRED) # It is compiled inline.

# mimalloc is opened by name and never linked: see core/support/mimalloc.c.
add_library(mica_mimalloc INTERFACE)
target_include_directories(mica_mimalloc SYSTEM INTERFACE $<TARGET_PROPERTY:mimalloc,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(mica_mimalloc INTERFACE MICA_MIMALLOC_NAME="$<TARGET_SONAME_FILE_NAME:mimalloc>")

# So is isl, when it is first needed: see passes/dependence/isl_library.c. Its name ends with its first version number.
pkg_check_modules(MICA_ISL REQUIRED isl)
file(REAL_PATH ${pkgcfg_lib_MICA_ISL_isl} isl_file)
string(REGEX MATCH "libisl[.]so[.]([0-9]+)" isl_name ${isl_file})
set(MICA_ISL_PACKAGE libisl${CMAKE_MATCH_1})
add_library(mica_isl INTERFACE)
target_include_directories(mica_isl SYSTEM INTERFACE ${MICA_ISL_INCLUDE_DIRS})
target_compile_definitions(mica_isl INTERFACE MICA_ISL_NAME="${isl_name}")

set(MICA_DEPENDENCIES m ${CMAKE_DL_LIBS} Threads::Threads PkgConfig::MICA_LIBS mica_mimalloc)
# The same by name, for programs that link libmica.a.
set(MICA_STATIC_DEPENDENCIES m ${CMAKE_DL_LIBS} pthread ${MICA_LIBS_LIBRARIES})
list(JOIN MICA_STATIC_DEPENDENCIES " -l" MICA_STATIC_FLAGS)
