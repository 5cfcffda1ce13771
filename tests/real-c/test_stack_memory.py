"""Seeded C programs that copy, fill and pun structs on the stack must print the same after Mica's passes."""
import os
import random

from scratch import ScratchTest

SEEDS = int(os.environ.get("MICA_TEST_SEEDS", 40))

PRELUDE = """
#include <stdio.h>
#include <string.h>
typedef struct { int x, y; } pair;
typedef struct { unsigned char c; short s; pair p; long l; float f[2]; } big;
typedef union { big b; unsigned long words[4]; unsigned short halves[16]; unsigned char bytes[32]; } any;
static pair swapped(pair p) { return (pair){p.y, p.x}; }
static big bumped(big b, int by) { b.p.x ^= by; b.l = ~b.l; return b; }
static void set(int *place, int value) { if (value & 1) *place = value; }
__attribute__((noinline)) static unsigned sum(const any *a) { return a->bytes[0] + a->halves[5] + a->words[2]; }
"""


def field(rng):
    name = rng.choice(["b.c", "b.s", "b.p.x", "b.p.y", "b.l", f"words[{rng.randrange(4)}]",
                       f"halves[{rng.randrange(16)}]", f"bytes[{rng.randrange(32)}]"])
    return f"{rng.choice('abc')}.{name}"


def statement(rng, depth=0):
    a, b = rng.choice("abc"), rng.choice("abc")
    size = rng.choice([1, 2, 3, 4, 8, 12, 16, 32])
    to, source = (rng.randrange(33 - size) & rng.choice([-1, -4, -8]) for _ in range(2))
    choices = [f"{field(rng)} = h;", f"h = h * 31 + {field(rng)};", f"h = h * 31 + {field(rng)};", f"{a} = {b};",
               f"memset({a}.bytes + {to}, {rng.choice(['0', '165', 'h'])}, {size});",
               f"memmove({a}.bytes + {to}, {b}.bytes + {source}, {size});",
               f"{a}.b.p = swapped({b}.b.p);", f"set(&{a}.b.p.y, h);", f"{a}.b.f[1] = h % 100;",
               f"h += bumped({a}.b, h).p.x;", f"h += sum(&{a});" if rng.random() < 0.2 else ";"]
    if depth < 2 and rng.random() < 0.2:
        head = rng.choice(["if (h & 4)", "for (int i = 0; i < 3; i++)"])
        return f"{head} {{ {statement(rng, depth + 1)} {statement(rng, depth + 1)} }}"
    return rng.choice(choices)


def program():
    text = PRELUDE
    for seed in range(SEEDS):
        rng = random.Random(seed)
        body = "\n  ".join(statement(rng) for _ in range(rng.randrange(3, 14)))
        text += (f"unsigned long f{seed}(unsigned long h, const any *in, any *out) {{\n"
                 f"  any a = *in, b, c = in[1];\n  memset(&b, 0, sizeof b);\n  {body}\n"
                 f"  *out = {rng.choice('abc')};\n  return h + {field(rng)};\n}}\n")
    text += "int main(void) {\n  any in[2], out;\n  for (int i = 0; i < 64; i++) in[i / 32].bytes[i % 32] = i * 37;\n"
    for seed in range(SEEDS):
        text += (f'  printf("{seed} %lx", f{seed}({seed}, in, &out));\n'
                 '  for (int i = 0; i < 4; i++) printf(" %lx", out.words[i]);\n  puts("");\n')
    return text + "}\n"


class StackMemory(ScratchTest):
    def test_optimized_programs_print_the_same(self):
        self.write("program.c", program())
        clang = "clang-22 -w -fno-strict-aliasing"
        expected = self.output(f"{clang} program.c && ./a.out")
        self.shell(f"$ROOT/examples/launcher/through-mica {clang} -O1 -g -c program.c -o program.o")
        self.assertEqual(self.output(f"{clang} program.o && ./a.out").splitlines(), expected.splitlines())
        self.assertIn("DW_OP_LLVM_fragment", self.read("program.o.ll"))
