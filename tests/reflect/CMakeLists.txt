# Reflection from the outside: the examples of its page in the manual, taken from that page, and the command.
find_program(MICA_GLSLANG glslangValidator REQUIRED)

set(page ${PROJECT_SOURCE_DIR}/docs/reflection.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} manual)

function(extract_example language file)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${manual}")
  file(CONFIGURE OUTPUT ${file} CONTENT "@CMAKE_MATCH_1@" @ONLY)
endfunction()
extract_example(glsl blur.comp)
extract_example(c example.c)

add_custom_command(OUTPUT blur.spv COMMAND ${MICA_GLSLANG} --quiet -V blur.comp -o blur.spv
                   DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/blur.comp)
add_executable(reflect-example ${CMAKE_CURRENT_BINARY_DIR}/example.c blur.spv)
target_link_libraries(reflect-example PRIVATE mica)
set_target_properties(reflect-example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME reflect-command
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mica ${page})
