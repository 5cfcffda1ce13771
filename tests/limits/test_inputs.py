"""Both sides of the limits on bytecode, logs, dialect files, TableGen's JSON and recursive types."""
import json

from edge import EdgeTest

OPT = "mica-opt --allow-unregistered-dialect"


def number(value: int) -> bytes:
    return b"\0" + value.to_bytes(8, "little")


def section(identity: int, data: bytes) -> bytes:
    return bytes([identity]) + number(len(data)) + data


def bytecode(dialects: int = 1, widths: tuple[int, ...] = ()) -> bytes:
    """A file of version 0 whose one op is a module with no region. Its location holds a zero of each width."""
    count = len(widths)
    zeros = [number(8) + number(i) + number(1) + number(0) for i in range(count)]
    attributes = [number(13) + number(1) + number(1) + number(2), number(15),
                  number(0) + number(count) + b"".join(number(3 + i) for i in range(count)), *zeros]
    entries = attributes + [number(0) + number(width << 2) for width in widths]
    sizes = [len(attributes), count, 0, len(entries), *(len(entry) << 1 | 1 for entry in entries)]
    return b"ML\xefR\1\0" + b"".join(section(*each) for each in enumerate([
        b"\5\17\21builtin\0module\0", number(dialects) + b"\1" * dialects + b"\1\3\3", b"".join(entries),
        b"".join(map(number, sizes)), b"\5\1\0\1"]))


class Bytecode(EdgeTest):
    def errors_of(self, data: bytes) -> str:
        """The file is read to its end if these say that its module lacks a region."""
        (self.folder / "file").write_bytes(data)
        return self.shell("mica-opt file", status=1).stderr

    def test_a_file_names_2097151_dialects(self) -> None:
        self.assertIn("region", self.errors_of(bytecode(dialects=2**21 - 1)))
        self.assertIn("at most 2097151 dialects", self.errors_of(bytecode(dialects=2**21)))

    def test_a_small_file_repeats_256_mib(self) -> None:
        widest = 2**24 - 1  # Such an integer takes 2 MiB.
        self.assertIn("region", self.errors_of(bytecode(widths=(widest,) * 128)))
        self.assertIn("repeats takes more than 256 MiB", self.errors_of(bytecode(widths=(widest,) * 129)))

    def test_a_written_resource_is_aligned_to_2_mib(self) -> None:
        def aligned(power: int) -> str:
            alignment = (1 << power).to_bytes(4, "little").hex()
            return ('"t.op"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()\n'
                    f'{{-# dialect_resources: {{builtin: {{r: "0x{alignment}07"}}}} #-}}')
        self.refuses_past(21, aligned, f"{OPT} --emit-bytecode -o file", "at most 2097152")


class Logs(EdgeTest):
    DIFF = "cat >new; echo t.old >old; mica diff old new || test $? = 1"

    def test_a_string_is_shown_up_to_1_kib(self) -> None:
        self.changes_past(1024, lambda size: f't.op "{"x" * (size - 2)}"\n', self.DIFF, "hash")

    def test_an_alias_is_shown_up_to_8_kib(self) -> None:
        self.changes_past(8192, lambda size: f"#a = #t.{'x' * (size - 3)}\nt.op #a\n", self.DIFF, "hash")

    def test_a_line_of_a_diagnostic_is_kept_up_to_2000_bytes(self) -> None:
        def log(size: int) -> str:
            return ("f:1:1: error: ".ljust(size - 1, "x") + "!\n"
                    "// -----// IR Dump After A Failed (a) //----- //\nmodule {\n}\n")
        self.changes_past(2000, log, "mica trace -", r"x\n")


class Dialects(EdgeTest):
    LOAD = "cat >t.dialect; mica-opt --dialect-file t.dialect /dev/null"
    OPENING = "mica-dialect 1\ndialect t\nop t.op\n"

    def test_a_file_has_the_limits_of_tables_and_rules(self) -> None:
        self.refuses_past(100, lambda depth: f"{self.OPENING}  operands x: {'(' * (depth - 1)}i1{')' * (depth - 1)}",
                          self.LOAD, "more than 100 deep")
        self.refuses_past(8, lambda count: f"{self.OPENING}  operands x: {'|'.join('ABCDEFGHI'[:count])}", self.LOAD,
                          "at most 8 type variables")
        self.refuses_past(32, lambda count: f"{self.OPENING}{'(arith.negf ' * count}$x{')' * count} -> $x", self.LOAD,
                          "at most 32 ops")

    def test_json_nests_2048_deep(self) -> None:
        opening = '{"!tablegen_json_version": 1, "!instanceof": {"Dialect": ["D"]}, "D": {"name": "t"}, "deep": '
        self.refuses_past(2048, lambda depth: opening + "[" * (depth - 1) + "]" * (depth - 1) + "}", "mica import -",
                          "depth")

    @staticmethod
    def op_with(predicates: dict) -> str:
        """The records of an op whose operand must satisfy the predicate `P1`."""
        return json.dumps(predicates | {
            "!tablegen_json_version": 1, "!instanceof": {"Dialect": ["D"], "Op": ["A"]}, "D": {"name": "t"},
            "A": {"!superclasses": ["Op"], "opDialect": {"def": "D"}, "opName": "a",
                  "arguments": {"args": [[{"def": "T"}, "x"]]}},
            "T": {"!superclasses": ["TypeConstraint"], "predicate": {"def": "P1"}}})

    def test_a_predicate_is_followed_64_deep(self) -> None:
        def records(depth: int) -> str:
            chain = {f"P{i}": {"!superclasses": ["And"], "children": [{"def": f"P{i + 1}"}]} for i in range(1, depth)}
            return self.op_with(chain | {f"P{depth}": {"!superclasses": ["CPred"], "predExpr": "$_self.isF32()"}})
        self.changes_past(64, records, "mica import -", "x: any")

    def test_a_constraint_has_4096_bytes(self) -> None:
        def records(count: int) -> str:
            """So many alternatives like `i1000000`, which take 11 bytes each with the bar between them."""
            widths = {f"W{i}": {"!superclasses": ["CPred"], "predExpr": f"$_self.isSignlessInteger({1_000_000 + i})"}
                      for i in range(count)}
            return self.op_with(widths | {"P1": {"!superclasses": ["Or"], "children": [{"def": w} for w in widths]}})
        self.changes_past((4096 + 3) // 11, records, "mica import -", "x: any")


class Types(EdgeTest):
    def test_identified_structs_nest_a_thousand_deep_in_text(self) -> None:
        def structs(depth: int) -> str:
            openings = "".join(f'struct<"s{i}", (' for i in range(depth))
            return f'!deep = !llvm.{openings}i8{")>" * depth}'
        self.shell(f"ulimit -s 1024; {OPT}", structs(1000))
        self.refuses(f"ulimit -s 1024; {OPT}", "1000 deep", structs(1002))

    def test_aliases_make_longer_chains_of_them(self) -> None:
        chain = "".join(f'!s{i + 1} = !llvm.struct<"s{i}", (!s{i})>\n' for i in range(20_000))
        written = self.output("ulimit -s 1024; mica emit --llvm -", f"!s0 = i8\n{chain}llvm.func @f(!s20000)")
        self.assertEqual(written.count(" = type "), 20_000)

    def test_an_attribute_whose_aliases_are_spelt_out_must_fit_in_memory(self) -> None:
        def doubling(depth: int, functions: int = 0) -> str:
            chain = "".join(f"#t{i + 1} = #llvm.di_derived_type<baseType = #t{i}, extraData = #t{i}>\n"
                            for i in range(depth))
            others = "".join(f"func.func @f{i}() {{ return }}\n" for i in range(functions))
            return f'#t0 = #llvm.di_null_type\n{chain}{others}"t.op"() <{{a = #t{depth}}}> : () -> ()'
        limited = f"{OPT} --memory-limit=32M --threads=2 -o out"
        self.assertEqual(self.output(f"{limited}; cat out", doubling(14)).count("di_null_type"), 1 << 14)
        for functions in 0, 20_000:  # Enough to be printed on both threads.
            self.refuses(limited, "passes the memory limit", doubling(40, functions))

    def test_aliases_in_opaque_text_nest_a_hundred_deep(self) -> None:
        def aliases(depth: int) -> str:
            chain = "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(1, depth))
            return f"#a1 = 1\n{chain}#b = #t.a<#a{depth}>"
        self.write("t.dialect", "mica-dialect 1\ndialect t\n  keeps_unknown\n")
        self.refuses_past(100, aliases, "mica-opt --dialect-file t.dialect", "too much to write out")
