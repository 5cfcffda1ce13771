# What every later release must keep.
mica_add_python_tests(abi LABELS outside)

add_custom_target(record-abi COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/record.py ${PROJECT_BINARY_DIR} ${PROJECT_VERSION}
                  DEPENDS mica)
