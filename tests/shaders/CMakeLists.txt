# Shaders from the outside: spirv-val judges what is written, and lavapipe runs it through the Vulkan example.
if(TARGET vulkan-runner)
  add_executable(shader-dispatch dispatch.c)
  target_link_libraries(shader-dispatch PRIVATE vulkan-runner)
  set_target_properties(shader-dispatch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
mica_add_python_tests(shaders)
