# The libraries under Mica. All are private: no public header includes one.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(MICA_LIBS REQUIRED IMPORTED_TARGET gmp mpfr jansson libxxhash)
find_library(MICA_MIMALLOC mimalloc REQUIRED)
find_path(MICA_UTHASH uthash.h REQUIRED)

# mimalloc exports malloc. With the C library ahead of it, the host program keeps its own.
set(MICA_DEPENDENCIES c m ${CMAKE_DL_LIBS} Threads::Threads PkgConfig::MICA_LIBS ${MICA_MIMALLOC})
# The same by name, for programs that link libmica.a.
set(MICA_STATIC_DEPENDENCIES c m ${CMAKE_DL_LIBS} pthread ${MICA_LIBS_LIBRARIES} mimalloc)
list(JOIN MICA_STATIC_DEPENDENCIES " -l" MICA_STATIC_FLAGS)
