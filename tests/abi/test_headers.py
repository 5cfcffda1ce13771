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

    def test_the_compiler_names_an_argument_that_no_message_can_show(self) -> None:
        self.write("main.c", """#include <mica/core.h>
            bool report(const mica_op *op, ARGUMENT x) { return MICA_OP_ERROR(op, "{}", x); }""")
        compile_with = 'cc -std=c11 -pedantic -c main.c -I "$BUILD/include" "-DARGUMENT={}" 2>&1 || true'.format
        for refused in ("double _Complex", "mica_block *", "mica_range"):
            self.assertIn("mica_part_unsupported", self.output(compile_with(refused)))
        for taken in ("bool", "char", "mica_severity", "uint32_t", "float", "mica_value *", "mica_type *"):
            self.assertEqual(self.output(compile_with(taken)), "")
