"""Lowered code runs, and C can call it and be called under each convention."""
import signal

from scratch import ROOT, ScratchTest

PLAIN = "--lower-to-llvm=convention=plain"
RUNNER_UTILITIES = "/usr/lib/llvm-22/lib/libmlir_runner_utils.so.22.1 -Wl,-rpath,/usr/lib/llvm-22/lib"
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdbool", "stdint", "stdio", "stdlib"))


class Conventions(ScratchTest):
    def build(self, passes, program, c="", link=""):
        self.write("program.mlir", program)
        self.write("other.c", HEADERS + c)
        self.shell(f"mica-opt {passes} program.mlir | mica emit --llvm - -o program.ll;"
                   f"clang-22 -w -O1 program.ll other.c {link}")

    def test_views_give_what_the_interpreter_does(self):
        program = (ROOT / "tests/lowering/views.mlir").read_text()
        expected = (ROOT / "tests/lowering/views.out").read_text()
        self.assertEqual(self.output("mica run -", program), expected)
        for passes in (PLAIN, "--lower-to-llvm", "--expand-strided-metadata --lower-to-llvm=index-bitwidth=32"):
            with self.subTest(passes):
                self.build(passes, program.replace("@main", "@start"), "void start(void); int main(void) { start(); }",
                           "$ROOT/examples/runtime/print.c")
                self.assertEqual(self.output("./a.out"), expected)

    def test_plain_memrefs_are_pointers_and_sizes(self):
        self.build(PLAIN, """
            func.func private @fill(memref<?x2x?xi32>)
            func.func @make() -> memref<3x2x4xi32> {
              %m = memref.alloc() {alignment = 4096} : memref<3x2x4xi32>
              %vague = memref.cast %m : memref<3x2x4xi32> to memref<?x2x?xi32>
              call @fill(%vague) : (memref<?x2x?xi32>) -> ()
              return %m : memref<3x2x4xi32>
            }
            func.func @pick(%rows: memref<2xmemref<3xi32>>, %i: index) -> i32 {
              %row = memref.load %rows[%i] : memref<2xmemref<3xi32>>
              %x = memref.load %row[%i] : memref<3xi32>
              return %x : i32
            }""", """
            void fill(int *m, int64_t rows, int64_t columns) {
              for (int i = 0; i < rows * 2 * columns; i++) m[i] = 10 * i;
            }
            int *make(void), pick(int **, int64_t);
            int main(void) {
              int *m = make();
              printf("%d %d %d", (int)((uintptr_t)m % 4096), m[23], pick((int *[]){m, m + 3}, 1));
              free(m);
            }""")
        self.assertEqual(self.output("./a.out"), "0 230 40")

    def test_small_integers_are_extended(self):
        self.build(PLAIN, """
            func.func private @show(i8 {llvm.zeroext}, i8)
            func.func @is_odd(%x: i32) -> i1 {
              %byte = arith.constant 200 : i8
              call @show(%byte, %byte) : (i8, i8) -> ()
              %odd = arith.trunci %x : i32 to i1
              return %odd : i1
            }""", """
            void show(uint8_t a, int8_t b) { printf("%u %d ", a, b); }
            bool is_odd(int);
            int main(void) { printf("%d", is_odd(6)); }""")
        self.assertEqual(self.output("./a.out"), "200 -56 0")

    def test_c_interfaces_pass_descriptors_both_ways(self):
        for passes in (PLAIN, "--lower-to-llvm"):
            with self.subTest(passes):
                self.build(passes, """
                    func.func private @last(memref<?xf32>) -> f32 attributes {llvm.emit_c_interface}
                    func.func @both(%m: memref<?xf32>) -> (f32, memref<?xf32>) attributes {llvm.emit_c_interface} {
                      %x = call @last(%m) : (memref<?xf32>) -> f32
                      return %x, %m : f32, memref<?xf32>
                    }""", """
                    struct view { float *allocated, *aligned; int64_t offset, size, stride; };
                    struct pair { float x; struct view m; };
                    float _mlir_ciface_last(struct view *m) { return m->aligned[m->offset + m->size - 1]; }
                    void _mlir_ciface_both(struct pair *, struct view *);
                    int main(void) {
                      float data[] = {7, 8, 9};
                      struct pair got;
                      _mlir_ciface_both(&got, &(struct view){data, data, 0, 3, 1});
                      printf("%g %d %d %d", got.x, got.m.aligned == data, (int)got.m.size, (int)got.m.stride);
                    }""")
                self.assertEqual(self.output("./a.out"), "9 1 3 1")

    def test_the_runner_utilities_print_a_view(self):
        self.build(PLAIN, """
            memref.global "private" @m : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
            func.func private @printMemrefI32(memref<*xi32>)
            func.func @main() {
              %m = memref.get_global @m : memref<2x2xi32>
              %column = memref.subview %m[0, 1] [2, 1] [1, 1]
                  : memref<2x2xi32> to memref<2xi32, strided<[2], offset: 1>>
              %any = memref.cast %column : memref<2xi32, strided<[2], offset: 1>> to memref<*xi32>
              call @printMemrefI32(%any) : (memref<*xi32>) -> ()
              return
            }""", link=RUNNER_UTILITIES)
        self.assertRegex(self.output("./a.out"), r"offset = 1 sizes = \[2\] strides = \[2\] data =\s*\[2,\s+4\]")

    def test_a_failed_assertion_uses_no_function_of_the_program(self):
        self.build(PLAIN, """
            func.func private @greet()
            func.func @write(%x: i32) { return }
            func.func private @abort() { return }
            func.func @main() {
              %no = arith.constant false
              call @greet() : () -> ()
              cf.assert %no, "100% wrong"
              return
            }""", 'void greet(void) { printf("hello"); }')
        result = self.shell("ulimit -c 0; exec ./a.out", status=-signal.SIGABRT)
        self.assertEqual((result.stdout, result.stderr), ("hello", "100% wrong\n"))
