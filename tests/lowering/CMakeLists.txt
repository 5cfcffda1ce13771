# Lowered programs are compiled, and linked with C.
mica_add_python_tests(lowering)
