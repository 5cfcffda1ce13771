# mica_add_plugin(NAME source... [TESTS folder])
#
# Builds NAME.so. With TESTS, CTest runs the IR tests in that folder with the plugin loaded, and the target
# NAME-update-tests rewrites what they expect.
function(mica_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "TESTS" "")
  add_library(${name} MODULE ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE Mica::mica)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
  if(ARG_TESTS)
    get_filename_component(folder "${ARG_TESTS}" ABSOLUTE)
    set(command $<TARGET_FILE:Mica::mica-command> test --load-dialect-plugin $<TARGET_FILE:${name}> "${folder}")
    add_test(NAME ${name}-ir COMMAND ${command})
    add_custom_target(${name}-update-tests COMMAND ${command} --update VERBATIM)
  endif()
endfunction()
