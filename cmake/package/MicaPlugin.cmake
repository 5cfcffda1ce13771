# mica_add_plugin(NAME source... [TESTS folder])
#
# Builds NAME.so, in the target NAME, or NAME-plugin if CMake keeps that name for itself. With TESTS, CTest runs the IR
# tests in that folder with the plugin loaded, and the target NAME-update-tests rewrites what they expect.
function(mica_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "TESTS" "")
  string(REGEX REPLACE "^(all|clean|help|install|preinstall|test|package|package_source|edit_cache|rebuild_cache)$"
         "\\1-plugin" target ${name})
  add_library(${target} MODULE ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE Mica::mica)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "" C_VISIBILITY_PRESET hidden)
  if(ARG_TESTS)
    get_filename_component(folder "${ARG_TESTS}" ABSOLUTE)
    set(command $<TARGET_FILE:Mica::mica-command> test --load-dialect-plugin $<TARGET_FILE:${target}> "${folder}")
    add_test(NAME ${name}-ir COMMAND ${command})
    add_custom_target(${name}-update-tests COMMAND ${command} --update VERBATIM)
  endif()
endfunction()
