"""The public headers, as other programs meet them."""
from scratch import BUILD, ScratchTest

HEADERS = sorted(header.name for header in (BUILD / "include/mica").iterdir())
STRICT = '-Wall -Wextra -Werror -I "$BUILD/include"'


class Headers(ScratchTest):
    def test_each_compiles_alone_as_standard_c(self) -> None:
        for header in HEADERS:
            self.write(f"{header}.c", f"#include <mica/{header}>\n")
        self.shell(f"cc -std=c11 -pedantic {STRICT} -fsyntax-only *.c")

    def test_all_compile_and_link_as_cpp(self) -> None:
        self.write("main.cpp", "".join(f"#include <mica/{header}>\n" for header in HEADERS) + """#include <cstdio>
            int main() {
              mica_context *context = mica_context_create(nullptr);
              mica_type_print(mica_type_from_text(context, MICA_STR("tuple< i32 >")), mica_write_file, stdout);
              mica_context_destroy(context);
            }""")
        self.shell(f"clang++-22 -std=c++17 {STRICT} -fsyntax-only main.cpp")
        self.assertEqual(self.output(f"c++ -std=c++17 {STRICT} main.cpp $(pkg-config --libs mica); ./a.out"), "tuple<i32>")
