# MLIR judges what the IR tests expect.
mica_add_python_tests(judge LABELS outside)
