"""Seeded random IRDL dialects accept, refuse and print random programs as they do under MLIR 22."""
import os
import random
import shutil
import unittest

from scratch import ScratchTest

PEER = "mlir-opt-22"
SEEDS = int(os.environ.get("MICA_IRDL_SEEDS", "4"))
OPS, PROGRAMS = 12, 400
PLAIN_TYPES = ["i32", "i64", "f32", "tensor<2xf32>", "tensor<*xf32>"]
PLAIN_ATTRS = ['"text"', "1 : i32", "[1]", "unit"]
BASES = ['"!builtin.integer"', '"!builtin.f32"', '"!builtin.tensor"', '"!builtin.unranked_tensor"', '"#builtin.string"',
         '"#builtin.integer"', '"#builtin.type"', "@d::@pair", "@d::@tag", "@d::@one"]
HEADER = """irdl.dialect @d {
  irdl.type @one
  irdl.type @pair { %0 = irdl.any  %1 = irdl.any  irdl.parameters(first: %0, second: %1) }
  irdl.type @twin { %0 = irdl.base "!builtin.integer"  irdl.parameters(first: %0, second: %0) }
  irdl.attribute @tag { %0 = irdl.any  irdl.parameters(value: %0) }
"""


class Definition:
    """One op: constraints in order, and the fields that use them."""

    def __init__(self, chance: random.Random, name: str) -> None:
        self.chance, self.name = chance, name
        self.lines: list[str] = []
        self.fields = {role: [(chance.choice(["single", "single", "optional", "variadic"]), self.constraint())
                              for _ in range(chance.choice([0, 0, 1, 1, 2]))] for role in ("operands", "results")}
        self.attributes = [self.constraint() for _ in range(chance.choice([0, 0, 1]))]
        self.regions = [self.region() for _ in range(chance.choice([0, 0, 0, 1]))]

    def add(self, text: str) -> str:
        self.lines.append(f"%{len(self.lines)} = irdl.{text}")
        return f"%{len(self.lines) - 1}"

    def exact(self) -> str:
        return self.add("is " + self.chance.choice(PLAIN_TYPES + PLAIN_ATTRS[:1]))

    def pair(self) -> str:
        return self.add(f"parametric @d::@pair<{self.constraint()}, {self.constraint()}>")

    def constraint(self) -> str:
        earlier = [f"%{i}" for i, line in enumerate(self.lines) if "irdl.region" not in line]
        makers = [lambda: self.add("any")] * 4 + [lambda: self.chance.choice(earlier)] * (4 if earlier else 0)
        makers += [self.exact, self.pair, lambda: self.add("base " + self.chance.choice(BASES)),
                   lambda: self.add(f"any_of({self.exact()}, {self.pair()}, {self.exact()})"),
                   lambda: self.add(f"all_of({self.constraint()}, {self.constraint()})")]
        return self.chance.choice(makers)()

    def region(self) -> str:
        arguments = self.chance.choice(["", "()", f"({self.constraint()})"])
        return self.add(f"region{arguments}{self.chance.choice(['', ' with size 1', ' with size 2'])}")

    def text(self) -> str:
        lists = [f"irdl.{role}({', '.join(f'{role}{i}: {kind} {value}' for i, (kind, value) in enumerate(fields))})"
                 for role, fields in self.fields.items()]
        lists += [f'irdl.attributes {{"a" = {value}}}' for value in self.attributes]
        lists += [f"irdl.regions(body: {value})" for value in self.regions]
        return f"  irdl.operation @{self.name} {{\n    " + "\n    ".join(self.lines + lists) + "\n  }\n"


def random_type(chance: random.Random) -> str:
    name = chance.choice(["", "", "", "", "", "pair", "pair", "twin", "one"])
    if name in ("pair", "twin"):
        return f"!d.{name}<{chance.choice(PLAIN_TYPES[:3])}, {chance.choice(PLAIN_TYPES[:3])}>"
    return f"!d.{name}" if name else chance.choice(PLAIN_TYPES)


def random_program(chance: random.Random, op: Definition) -> str:
    """A use of the op whose counts are mostly right and whose types are often equal."""
    pool = [random_type(chance) for _ in range(chance.choice([1, 1, 2]))]
    attributes = [f"a = {chance.choice(pool + PLAIN_ATTRS + ['#d.tag<i32>'])}" for _ in op.attributes]
    types = {}
    for role, fields in op.fields.items():
        sizes = [chance.choice([1] * 12 + [0, 2] if kind == "single" else [0, 1, 1, 2]) for kind, _ in fields]
        types[role] = [chance.choice(pool) for _ in range(sum(sizes) + (chance.random() < 0.03))]
        if sizes and chance.random() < 0.9:
            attributes.append(f"{role[:-1]}SegmentSizes = array<i32: {', '.join(map(str, sizes))}>")
    arguments = chance.choice(["", f"(%x: {chance.choice(pool)})"])
    block = f'^a{arguments}: "u.end"() : () -> ()'
    regions = "".join(chance.choice(["({})", f"({{{block}}})", f'({{{block} ^b: "u.end"() : () -> ()}})'])
                      for _ in op.regions)
    values = "".join(f'%{i} = "u.value"() : () -> {type_}\n' for i, type_ in enumerate(types["operands"]))
    operands = ", ".join(f"%{i}" for i in range(len(types["operands"])))
    return (f'{values}"d.{op.name}"({operands}) {regions} {{{", ".join(attributes)}}} : '
            f'({", ".join(types["operands"])}) -> ({", ".join(types["results"])})\n')


@unittest.skipUnless(shutil.which(PEER), f"needs {PEER}")
class BesideMlir(ScratchTest):
    def both(self, arguments: str) -> list[list[str]]:
        return [self.output(f"{tool} {arguments} 2>/dev/null || true").split("// -----\n") for tool in (PEER, "mica-opt")]

    def test_random_programs_have_the_same_fate(self) -> None:
        for seed in range(SEEDS):
            chance = random.Random(seed)
            ops = [Definition(chance, f"op{i}") for i in range(OPS)]
            programs = [random_program(chance, chance.choice(ops)) for _ in range(PROGRAMS)]
            self.write("d.mlir", HEADER + "".join(op.text() for op in ops) + "}\n")
            self.write("programs.mlir", "// -----\n".join(programs))
            theirs, ours = self.both("--irdl-file=d.mlir --allow-unregistered-dialect --split-input-file programs.mlir")
            self.assertTrue(PROGRAMS / 20 < sum(map(bool, theirs)) < PROGRAMS, "both fates must occur")
            for program, expected, actual in zip(programs, theirs, ours, strict=True):
                self.assertEqual(actual, expected, f"seed {seed}:\n{program}")
            for flags in ("", "--mlir-print-op-generic"):
                theirs, ours = self.both(f"{flags} d.mlir")
                self.assertEqual(ours, theirs)

    def test_definitions_have_the_same_fate(self) -> None:
        bodies = ["", "%1 = irdl.any_of(%a, %i)", "%1 = irdl.any_of()", "%1 = irdl.all_of()", "%1 = irdl.base",
                  "%1 = irdl.all_of(%a, %i) %2 = irdl.any_of(%1)", "%1 = irdl.all_of(%i, %a) %2 = irdl.any_of(%1)",
                  "%1 = irdl.parametric @d::@pair<%a, %a> %2 = irdl.parametric @d::@pair<%i, %i> %3 = irdl.any_of(%1, %2)",
                  "%1 = irdl.base @pair", "%1 = irdl.base @d::@op", '%1 = irdl.base "!no.such"', '%1 = irdl.base "f32"',
                  '%1 = irdl.base "!builtin.f33"', '%1 = irdl.base "#builtin.name_loc"',
                  '%1 = irdl.c_pred "true"', "%1 = irdl.region with size 0", "irdl.operands(A: %a)",
                  "irdl.operands(_a: %a)", "irdl.operands(a__b: %a)", "irdl.operands(a: %a, a: %i)",
                  "irdl.operands(a: %a) irdl.results(a: %a)", "irdl.results() irdl.results()", "irdl.parameters()",
                  '"irdl.regions"() <{names = ["a"]}> : () -> ()', "irdl.operands(a_: variadic %a, b2: optional %i)"]
        self.write("use.mlir", "%0 = arith.constant 0 : i32")
        for body in bodies:
            self.write("d.mlir", f"{HEADER} irdl.operation @op {{ %a = irdl.any  %i = irdl.is i32  {body} }} }}")
            theirs, ours = self.both("--irdl-file=d.mlir use.mlir")
            self.assertEqual(ours, theirs, body)
