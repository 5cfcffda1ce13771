# How the commands treat flags, files and other programs.
mica_add_python_tests(commands)

add_custom_target(update-reference COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/write_reference.sh $<TARGET_FILE:mica-command>
                                           ${PROJECT_SOURCE_DIR}/docs/dialects)
