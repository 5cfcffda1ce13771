# Both sides of each limit in docs/limits.md, and what the commands make of faults and of files as people save them.
mica_add_python_tests(limits)
