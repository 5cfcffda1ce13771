"""C whose control flow is more than branches and calls must print the same after Mica's passes."""
from scratch import ScratchTest

PROGRAM = r"""
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
static jmp_buf back;
static void jump(int x) { if (x > 2) longjmp(back, x); }
static int guarded(int x) { volatile int seen = 1; if (setjmp(back)) return seen; seen = 2; jump(x); return 0; }
static int sum(int n, ...) {
  va_list l; va_start(l, n); int s = 0; while (n--) s += va_arg(l, int); va_end(l); return s;
}
static int middle(int n) { int *a = __builtin_alloca(4000 + n); a[n] = n; return a[n]; }
static int run(const char *p) { static void *t[] = {&&add, &&end}; int s = 0; add: s++; goto *t[*p++]; end: return s; }
static int never(void) { static void *t[] = {&&away}; int go = 0; if (go) goto **t; return *t != 0; away: return 7; }
int main(void) {
  long total = 0;
  for (int i = 0; i < 100000; i++) total += middle(i % 2);
  printf("%d %d %d %ld %d %d\n", guarded(1), guarded(3), sum(3, 1, 2, 3), total, run("\0\0\1"), never());
}
"""


class Control(ScratchTest):
    def test_jumps_and_frames_survive(self):
        self.write("program.c", PROGRAM)
        self.shell("$ROOT/examples/launcher/through-mica clang-22 -O1 -c program.c -o program.o")
        self.assertEqual(self.output("clang-22 program.o && ./a.out"), "0 2 6 50000 3 1\n")
        self.assertIn("inttoptr (i32 1 to ptr)", self.read("program.o.ll"))
