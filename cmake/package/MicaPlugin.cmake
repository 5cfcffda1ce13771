# Builds in each NAME.dialect among a target's sources: `#include "NAME.dialect.inc"` gives its bytes and a comma.
function(mica_embed_dialect_files target)
  get_target_property(files ${target} SOURCES)
  list(FILTER files INCLUDE REGEX "[.]dialect$")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" digits HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/dialects/${name}.inc" CONTENT "@bytes@\n" @ONLY)
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/dialects")
  endforeach()
endfunction()

# mica_add_plugin(NAME source... [TESTS folder] [CHECK])
#
# Builds NAME.so, in the target NAME, or NAME-plugin if CMake keeps that name for itself. With TESTS, CTest runs the IR
# tests in that folder with the plugin loaded, and the target NAME-update-tests rewrites what they expect. With CHECK, it
# runs `mica check` on the plugin's dialects, with those tests as samples.
function(mica_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "CHECK" "TESTS" "")
  string(REGEX REPLACE "^(all|clean|help|install|preinstall|test|package|package_source|edit_cache|rebuild_cache)$"
         "\\1-plugin" target ${name})
  add_library(${target} MODULE ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE Mica::mica)
  mica_embed_dialect_files(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "" C_VISIBILITY_PRESET hidden)
  set(folder)
  if(ARG_TESTS)
    get_filename_component(folder "${ARG_TESTS}" ABSOLUTE)
    set(command $<TARGET_FILE:Mica::mica-command> test --load-dialect-plugin $<TARGET_FILE:${target}> "${folder}")
    add_test(NAME ${name}-ir COMMAND ${command})
    add_custom_target(${name}-update-tests COMMAND ${command} --update VERBATIM)
  endif()
  if(ARG_CHECK)
    add_test(NAME ${name}-check
             COMMAND Mica::mica-command check --load-dialect-plugin $<TARGET_FILE:${target}> ${folder})
  endif()
endfunction()
