# The libraries under Mica. All are private: no public header includes one.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(MICA_LIBS REQUIRED IMPORTED_TARGET gmp mpfr jansson libxxhash)
find_package(mimalloc CONFIG REQUIRED)
find_path(MICA_UTHASH uthash.h REQUIRED)

# mimalloc is opened by name and never linked: see core/support/mimalloc.c.
add_library(mica_mimalloc INTERFACE)
target_include_directories(mica_mimalloc SYSTEM INTERFACE $<TARGET_PROPERTY:mimalloc,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(mica_mimalloc INTERFACE MICA_MIMALLOC_NAME="$<TARGET_SONAME_FILE_NAME:mimalloc>")

set(MICA_DEPENDENCIES m ${CMAKE_DL_LIBS} Threads::Threads PkgConfig::MICA_LIBS mica_mimalloc)
# The same by name, for programs that link libmica.a.
set(MICA_STATIC_DEPENDENCIES m ${CMAKE_DL_LIBS} pthread ${MICA_LIBS_LIBRARIES})
list(JOIN MICA_STATIC_DEPENDENCIES " -l" MICA_STATIC_FLAGS)
