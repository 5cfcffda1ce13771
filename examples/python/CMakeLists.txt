cmake_minimum_required(VERSION 3.21)
project(python NONE)
find_package(Mica REQUIRED)
enable_testing()

add_test(NAME python-output COMMAND bash -o pipefail -c [[python3 parity.py "$0" | diff expected.txt -]]
                                    $<TARGET_FILE:Mica::mica> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(python-output PROPERTIES LABELS outside)
