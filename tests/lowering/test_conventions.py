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
                    float last(float *m, int64_t size) { return -m[size - 1]; }
                    void _mlir_ciface_both(struct pair *, struct view *);
                    int main(void) {
                      float data[] = {7, 8, 9};
                      struct pair got;
                      _mlir_ciface_both(&got, &(struct view){data, data, 0, 3, 1});
                      printf("%g %d %d %d", got.x, got.m.aligned == data, (int)got.m.size, (int)got.m.stride);
                    }""")
                self.assertEqual(self.output("./a.out"), "-9 1 3 1" if passes == PLAIN else "9 1 3 1")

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

    def test_a_wrapper_in_c_replaces_the_plain_one(self):
        self.build(PLAIN, "func.func @same(%x: i32) -> i32 attributes {llvm.emit_c_interface} { return %x : i32 }", """
            int same(int);
            int _mlir_ciface_same(int x) { return same(x) + 1; }
            int main(void) { printf("%d", _mlir_ciface_same(6)); }""")
        self.assertEqual(self.output("./a.out"), "7")

    def test_a_failed_assertion_uses_no_function_of_the_program(self):
        for taken, expected in (
                ("func.func private @write() { return } func.func private @abort() { return }",
                 ("hello", "100% wrong\n")),
                ("func.func @write(%x: i32) { return }", ("hello", "100% wrong\n")),
                ("func.func @dprintf() { return } func.func @fflush() { return }",
                 ("", "100% wrong\n"))):
            with self.subTest(taken):
                self.build(PLAIN, taken + """
                    func.func private @greet()
                    func.func @main() {
                      %no = arith.constant false
                      call @greet() : () -> ()
                      cf.assert %no, "100% wrong"
                      return
                    }""", 'void greet(void) { printf("hello"); }')
                result = self.shell("ulimit -c 0; exec ./a.out", status=-signal.SIGABRT)
                self.assertEqual((result.stdout, result.stderr), expected)

    def test_public_functions_may_have_the_names_of_their_ops(self):
        self.build(PLAIN, """
            func.func @exp(%x: f16) -> f16 { %r = math.exp %x : f16 return %r : f16 }
            func.func @floor(%x: f64) -> f64 { %r = math.floor %x : f64 return %r : f64 }
            func.func @cbrtf(%x: f32) -> f32 { %r = math.cbrt %x : f32 return %r : f32 }
            func.func @fmod(%x: f64, %y: f64) -> f64 { %r = arith.remf %x, %y : f64 return %r : f64 }""", """
            _Float16 exp(_Float16);
            double floor(double), fmod(double, double);
            float cbrtf(float);
            int main(void) { printf("%g %g %g %g", (double)exp(1), floor(2.5), cbrtf(27), fmod(7, 4)); }""",
                   "-fno-builtin -lm")
        self.assertEqual(self.output("./a.out"), "2.71875 2 3 3")

    def test_a_constant_of_a_plugin_needs_no_rule(self):
        self.write("plugin.c", """
            #include <mica/core.h>
            static bool fold(const mica_op *op, mica_fold *fold) {
              return mica_fold_to_constant(fold, mica_op_attr(op, "value"));
            }
            static const mica_op_def ops[] = {{MICA_OP("own.number", "."), .results = "result: any",
                                               .attributes = "value: any", .traits = "constant", .fold = fold}, {0}};
            static const mica_dialect_def dialect = {MICA_DIALECT("own", "."), .ops = ops};
            static bool load(mica_context *context, void *unused) { return mica_dialect_register(context, &dialect); }
            MICA_PLUGIN("own", load)""")
        self.shell("cc -shared -fPIC plugin.c $(pkg-config --cflags --libs mica) -o own.so")
        self.build(f"--load-dialect-plugin ./own.so {PLAIN}", """
            func.func @seven() -> index {
              %x = "own.number"() {value = 7 : index} : () -> index
              return %x : index
            }""", 'int64_t seven(void); int main(void) { printf("%d", (int)seven()); }')
        self.assertEqual(self.output("./a.out"), "7")

    def test_a_module_inside_a_function_can_ask_for_bare_pointers(self):
        self.assertIn("llvm.call @make() : () -> !llvm.ptr", self.output("mica-opt --convert-func-to-llvm", """
            func.func @outer() {
              builtin.module {
                func.func private @make() -> memref<4xf32> attributes {llvm.bareptr}
                func.func @f() {
                  %m = func.call @make() : () -> memref<4xf32>
                  return
                }
              }
              return
            }"""))
