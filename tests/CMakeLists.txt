# mica_add_python_tests(KIND [property value]...) makes each test_NAME.py of the present folder the test KIND-NAME.
function(mica_add_python_tests kind)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM module)
    string(REGEX REPLACE "^test_" "${kind}-" name ${module})
    add_test(NAME ${name} COMMAND python3 -B -m unittest ${module} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ${ARGN}
                         ENVIRONMENT "MICA_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests")
  endforeach()
endfunction()

# Each folder here with a CMakeLists.txt adds one kind of test.
file(GLOB kinds CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
foreach(kind IN LISTS kinds)
  get_filename_component(folder ${kind} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
