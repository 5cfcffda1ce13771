# The package's tests import it from an environment into which `python-install` has put a wheel of this build's library.
# Debian's packages, such as cffi, are for Debian's Python.
set(environment ${CMAKE_CURRENT_BINARY_DIR}/environment)
add_test(NAME python-install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install ${PROJECT_BINARY_DIR} ${environment})
set_tests_properties(python-install PROPERTIES FIXTURES_SETUP python LABELS outside)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM module)
  string(REPLACE test_ python- name ${module})
  add_test(NAME ${name} COMMAND ${environment}/bin/python3 -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED python LABELS outside
                       ENVIRONMENT "MICA_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests")
endforeach()
