# Mica inside other people's programs.
mica_add_python_tests(host LABELS outside)
