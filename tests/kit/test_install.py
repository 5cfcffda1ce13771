"""An installed Mica, whose prefix has moved since."""
from scratch import FOLDED, ROOT, ScratchTest

BUILT = (ROOT / "examples/builder/expected.mlir").read_text()
STATIC_PROJECT = """cmake_minimum_required(VERSION 3.21)
project(static C)
find_package(Mica 0.1 REQUIRED)
add_executable(builder $ENV{ROOT}/examples/builder/builder.c)
target_link_libraries(builder Mica::static)
"""


class Installed(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.shell('cmake --install "$BUILD" --prefix first; mv first prefix')
        self.use_prefix(self.folder / "prefix")

    def test_the_commands_use_the_installed_library(self) -> None:
        self.assertIn(FOLDED, self.output("mica-opt --canonicalize fold.mlir"))
        self.assertIn(f"=> {self.folder}/prefix/", self.output("ldd prefix/bin/mica | grep libmica"))

    def test_a_new_project_builds_and_passes_its_tests(self) -> None:
        self.environment["CFLAGS"] = "-Wall -Wextra -Werror"
        for name in ["poly", "test"]:
            self.assertIn("0 tests failed out of 3", self.output(
                f"mica new {name}; cmake -S {name} -B {name}/build; cmake --build {name}/build; "
                f"ctest --test-dir {name}/build --output-on-failure"))
        self.assertIn("poly-opt 0.1, on Mica", self.output("poly/build/poly-opt --version"))
        self.assertIn("3 passed, 0 updated", self.output("cmake --build poly/build --target poly-update-tests"))

    def test_one_line_builds_a_new_project(self) -> None:
        self.assertIn("3 passed, 0 failed", self.output("""mica new poly; cd poly
            cc -shared -fPIC poly.c $(pkg-config --cflags --libs mica) -o poly.so
            mica test --load-dialect-plugin ./poly.so tests"""))

    def test_an_example_builds_by_itself(self) -> None:
        self.assertIn("0 tests failed out of 2", self.output(
            "cmake -S prefix/share/doc/mica/examples/bits -B bits; cmake --build bits; ctest --test-dir bits"))

    def test_the_static_library_links_through_cmake(self) -> None:
        self.write("static/CMakeLists.txt", STATIC_PROJECT)
        self.shell("cmake -S static -B static; cmake --build static")
        self.assertEqual(self.output("static/builder"), BUILT)
        self.assertNotIn("libmica", self.output("ldd static/builder"))

    def test_the_static_library_links_through_pkg_config_and_leaves_malloc_alone(self) -> None:
        self.shell('''find prefix -name 'libmica.so*' -delete
                      cc "$ROOT/examples/builder/builder.c" $(pkg-config --static --cflags --libs mica) -o builder''')
        result = self.shell("LD_DEBUG=bindings ./builder")
        self.assertEqual(result.stdout, BUILT)
        self.assertRegex(result.stderr, r"to \S+/libc\.so.*`malloc'")
        self.assertNotRegex(result.stderr, r"to \S+/libmimalloc.*`malloc'")

    def test_the_static_library_leaves_new_alone(self) -> None:
        self.shell('''find prefix -name 'libmica.so*' -delete
                      g++ -fPIC "$ROOT/tests/host/allocators.cpp" $(pkg-config --static --cflags --libs mica) -o host''')
        self.assertRegex(self.output("./host"), r"new: libstdc.*\ndelete: libstdc.*\nmalloc: libc\..*\ncaught")

    def test_the_static_library_has_only_public_names(self) -> None:
        names = self.output("nm --defined-only --extern-only --just-symbols $(find prefix -name libmica.a)").split()
        self.assertIn("mica_context_create", names)
        self.assertEqual([name for name in names if not name.startswith("mica_")], [])
