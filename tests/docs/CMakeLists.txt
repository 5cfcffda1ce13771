# Each page of the manual is one test, `docs-PAGE`, which runs its examples.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
list(FILTER pages EXCLUDE REGEX "/python[.]md$") # `python-wheel` runs that one, where the package is installed.
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME docs-${name} COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${PROJECT_BINARY_DIR} ${page})
  set_tests_properties(docs-${name} PROPERTIES LABELS outside)
endforeach()
add_test(NAME docs-examples COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${PROJECT_BINARY_DIR}
                                    ${PROJECT_SOURCE_DIR}/examples/README.md)
