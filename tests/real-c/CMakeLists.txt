mica_add_python_tests(real-c)
