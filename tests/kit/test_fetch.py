"""A project that fetches Mica's last commit from a git URL, and builds it."""
import unittest

from scratch import FOLDED, ROOT, ScratchTest

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user C)
enable_testing()
include(FetchContent)
FetchContent_Declare(Mica GIT_REPOSITORY file://$ENV{ROOT} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(Mica)
add_subdirectory($ENV{ROOT}/examples/bits bits)
"""


@unittest.skipUnless((ROOT / ".git").exists(), "these sources are not a git checkout")
class Fetch(ScratchTest):
    def test_a_fetched_mica_builds_a_plugin_and_runs_its_tests(self) -> None:
        self.write("CMakeLists.txt", PROJECT)
        self.shell('cmake -G Ninja -B build -DCOMMIT=$(git -C "$ROOT" rev-parse HEAD); cmake --build build')
        self.assertIn("0 tests failed out of 2", self.output("ctest --test-dir build --output-on-failure"))
        self.assertIn(FOLDED, self.output("build/_deps/mica-build/bin/mica-opt --canonicalize fold.mlir"))
