# Dumps, diffs, traces and reproducers through the command, with Chromium, Graphviz and gdb as their readers.
mica_add_python_tests(debug)
set_tests_properties(debug-gdb PROPERTIES LABELS outside)
