# The benchmarks are run by `./dev bench`. Here they are only kept working, on sizes too small to time.
add_executable(bench-api api_mica.c)
target_link_libraries(bench-api PRIVATE mica)
add_executable(bench-reading reading.c)
target_link_libraries(bench-reading PRIVATE mica)
mica_add_python_tests(bench)
