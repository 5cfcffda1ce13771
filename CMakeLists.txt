cmake_minimum_required(VERSION 3.21)
project(Mica VERSION 0.2.0 LANGUAGES C DESCRIPTION "An extensible compiler IR framework in C11")

option(MICA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MICA_WERROR "Treat warnings as errors" OFF)
set(MICA_WITHOUT "" CACHE STRING "Dialects to leave out, such as linalg;vector")
set(MICA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Components.cmake)

# A component sees the public headers of those that it USES, and the private ones of those it KNOWS.
mica_add_component(core LIBRARIES ${MICA_DEPENDENCIES})
mica_add_component(printer KNOWS core)
mica_add_component(parser KNOWS core)
mica_add_component(bytecode KNOWS core printer parser)
mica_add_component(passes KNOWS core printer USES parser LIBRARIES mica_isl)
mica_add_component(interpreter KNOWS core USES printer)
mica_add_component(debugger KNOWS core printer passes interpreter USES parser)
set(framework core printer parser bytecode passes interpreter)
mica_add_components(dialects USES ${framework})
mica_add_components(lowerings USES ${framework})
mica_add_components(targets USES ${framework} dialects)
mica_add_component(tools USES ${framework} debugger dialects lowerings targets EXCLUDE "/main/")

mica_list_dialects()
# The importer has what it writes checked.
target_link_libraries(mica_targets_tablegen PRIVATE mica_targets_dialect-file_headers)
# These are large, and spend their time in the others.
mica_optimize_for_size(tools targets_dialect-file targets_spirv targets_tablegen dialects_irdl dialects_shader)

mica_link_library()
mica_add_commands(tools/main)
include(cmake/Package.cmake)

if(MICA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
