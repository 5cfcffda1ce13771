add_test(NAME llvm-compiled COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh $<TARGET_FILE:mica-command>
                                    ${CMAKE_CURRENT_SOURCE_DIR})
mica_add_python_tests(llvm)
