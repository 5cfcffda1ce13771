# Each target is a libFuzzer program in the `fuzz` preset. In any other build it is a test that replays the seeds and
# the findings: see run.py.
option(MICA_FUZZ "Link the fuzz targets with libFuzzer" OFF)

file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM targets harness.c mutator.c replay.c)
add_library(fuzz_harness STATIC harness.c $<$<NOT:$<BOOL:${MICA_FUZZ}>>:replay.c>)
target_link_libraries(fuzz_harness PUBLIC mica)
target_link_options(fuzz_harness PUBLIC $<$<BOOL:${MICA_FUZZ}>:-fsanitize=fuzzer>)

foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  add_executable(fuzz-${name} ${source})
  target_link_libraries(fuzz-${name} PRIVATE fuzz_harness)
  if(MICA_FUZZ AND NOT name MATCHES "^(bytecode|spirv)$")
    target_sources(fuzz-${name} PRIVATE mutator.c)
  endif()
  set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME fuzz-${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py --replay ${PROJECT_BINARY_DIR} ${name})
endforeach()
target_link_libraries(fuzz-lsp PRIVATE PkgConfig::MICA_LIBS)
