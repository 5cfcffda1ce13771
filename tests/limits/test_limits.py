"""Input at each limit is read, and input past it is refused at a location, under caps on stack, time and memory."""
from collections.abc import Callable

from scratch import ScratchTest

CAPPED = "ulimit -s 1024 -t 60; mica-opt --memory-limit=200M --allow-unregistered-dialect"


def holding(attribute: str) -> str:
    return f'"t.op"() <{attribute}> : () -> ()'


def nested(opening: str, core: str, closing: str, depth: int) -> str:
    return opening * (depth - 1) + core + closing * (depth - 1)


def doubling_aliases(levels: int) -> str:
    return f'#a0 = "{"x" * 1000}"\n' + "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(levels))


class Limits(ScratchTest):
    def refuses_at_a_location(self, text: str, message: str) -> None:
        self.assertRegex(self.shell(CAPPED, text, status=1).stderr, rf"^<stdin>:\d+:\d+: error: .*{message}")

    def check(self, make: Callable[[int], str], limit: int, message: str) -> None:
        printed = self.output(CAPPED, make(limit))
        self.assertEqual(self.output(CAPPED, printed), printed)
        self.refuses_at_a_location(make(limit + 1), message)

    def test_types_attributes_and_locations_nest_a_thousand_deep(self) -> None:
        for opening, core, closing in [("[", "unit", "]"), ("{a = ", "[]", "}"), ("tuple<", "i1", ">"),
                                                  ("(", "i1", ") -> ()"), ("tensor<i1, ", "i1", ">")]:
            with self.subTest(opening):
                self.check(lambda depth: holding(nested(opening, core, closing, depth)), 1000, "1000 deep")
        self.check(lambda depth: "module {} loc(" + nested('"a"(', '"b"', ")", depth - 1) + ")", 1000, "1000 deep")

    def test_far_deeper_text_is_refused_all_the_same(self) -> None:
        for opening in "[", "{a = ", "tuple<", "(", "distinct[0]<", "loc(fused<":
            self.refuses_at_a_location(holding(opening * 200_000), "1000 deep")
        self.refuses_at_a_location(holding("affine_map<(i) -> " + "(-" * 200_000), "1000 deep")
        self.refuses_at_a_location(holding("affine_map<(i)[s] -> (i" + " floordiv s" * 200_000), "1000 deep")
        self.refuses_at_a_location(holding(f"dense<{'[' * 200_000}> : tensor<1xi8>"), "1000 deep")

    def test_aliases_nest_no_deeper_than_what_they_stand_for(self) -> None:
        self.check(lambda depth: "#a1 = unit\n" + "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(1, depth)), 1000, "1000 deep")

    def test_an_alias_expands_to_at_most_256_mib(self) -> None:
        self.check(doubling_aliases, 18, "256 MiB")

    def test_an_integer_has_at_most_16777215_bits(self) -> None:
        self.check(lambda width: holding(f"-5 : i{width}"), 16_777_215, "16777215 bits")

    def test_a_splat_costs_one_element_up_to_the_largest_count(self) -> None:
        self.check(lambda size: holding(f"dense<1.5> : tensor<{size}xf64>"), 2**63 - 1, "2 to the power 63")
        self.check(lambda size: holding(f"dense<1.5> : tensor<2x{size}xf64>"), 2**62 - 1, "2 to the power 63")

    def test_a_large_type_reserves_no_more_than_its_data_could_fill(self) -> None:
        self.refuses_at_a_location(holding("dense<[1, 2]> : tensor<1000000000000xi64>"), "shape")

    def test_data_that_passes_the_memory_limit_is_refused_before_it_is_read(self) -> None:
        self.refuses_at_a_location(holding(f"dense<[{'1, ' * 999}1]> : tensor<1000xi16777215>"), "memory limit")

    def test_a_line_and_a_column_have_32_bits(self) -> None:
        self.check(lambda number: holding(f'loc("f":{number}:{number})'), 2**32 - 1, "too large")

    def test_an_op_may_have_any_number_of_parts(self) -> None:
        count = 70_000
        types, uses = ", ".join(["i1"] * count), ", ".join(f"%0#{i}" for i in range(count))
        entries = ", ".join(f"a{i:05}" for i in range(count))
        text = f'  "t.use"({uses}) {{{entries}}} : ({types}) -> ()\n  %0:{count} = "t.make"() : () -> ({types})\n'
        self.assertEqual(self.output(CAPPED, text), f"module {{\n{text}}}\n\n")

    def test_a_pipeline_nests_64_deep(self) -> None:
        self.shell(f"{CAPPED} --pass-pipeline='{nested('builtin.module(', 'cse', ')', 64)}'")
        self.refuses(f"{CAPPED} --pass-pipeline='{nested('builtin.module(', 'cse', ')', 65)}'", "more than 64 deep")
