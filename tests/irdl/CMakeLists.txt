# IRDL beside MLIR's, if mlir-opt-22 is installed.
mica_add_python_tests(irdl)
