# `mica trace` on logs that mlir-opt-22 writes, and `mica diff`.
mica_add_python_tests(logs)
