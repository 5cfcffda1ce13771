"""At each limit a pass does its work, and past it the pass leaves the IR alone or says why it cannot go on."""
from edge import EdgeTest

ROW = "memref<?xf32>"
LOAD, STORE = f"%y = affine.load %m[0] : {ROW}\n", f"affine.store %x, %m[0] : {ROW}\n"


def function(body: str) -> str:
    return f"func.func @f(%m: {ROW}, %x: f32, %c: i1, %n: index) {{\n{body}\nreturn\n}}"


def nest(depth: int, body: str, bounds: str = "0 to 8") -> str:
    return "".join(f"affine.for %i{i} = {bounds} {{\n" for i in range(depth)) + body + "\n}" * depth + "\n"


def conditions(depth: int, body: str) -> str:
    return "scf.if %c {\n" * depth + body + "\n}" * depth + "\n"


def stores(count: int, index: str) -> str:
    return "".join(f"affine.store %x, %m[{index.format(i)}] : {ROW}\n" for i in range(count))


def remarks_of(flag: str) -> str:
    return f"mica-opt --{flag} --remarks-filter-missed='.*' -o /dev/null"


class Loops(EdgeTest):
    def test_dependences_are_known_in_32_levels(self) -> None:
        self.changes_past(32, lambda depth: function(nest(1, conditions(depth - 1, stores(1, "%i0")))),
                          "mica-opt --affine-parallelize", r"affine\.for")

    def test_one_question_looks_at_250000_pairs_of_accesses(self) -> None:
        def loop(count: int) -> str:
            return function(nest(1, "".join(f"%m{i} = memref.alloca() : memref<f32>\n"
                                            f"affine.store %x, %m{i}[] : memref<f32>\n" for i in range(count))))
        self.changes_past(500, loop, "mica-opt --affine-parallelize", r"affine\.for")

    def test_isl_has_a_quota(self) -> None:
        for count, loop in (10, "affine.parallel"), (300, "affine.for"):
            self.assertIn(loop, self.output("mica-opt --affine-parallelize",
                                            function(nest(1, stores(count, "%i0 + 8 * {}")))))

    def test_a_band_has_16_loops(self) -> None:
        self.changes_past(16, lambda depth: function(nest(depth, "")), "mica-opt --affine-loop-tile=tile-size=2",
                          r"= 0 to 8 \{")

    def test_a_step_has_31_bits(self) -> None:
        self.changes_past(2**31 - 1, lambda step: function(nest(1, "", f"0 to %n step {step}")),
                          remarks_of("affine-loop-normalize"), "too large")

    def test_the_copies_of_a_loop_have_262144_ops(self) -> None:
        self.changes_past(262144, lambda turns: function(nest(1, "", f"0 to {turns}")),
                          remarks_of("affine-loop-unroll=unroll-factor=-1"), "too large")

    def test_invariants_are_sought_in_32_levels(self) -> None:
        self.changes_past(32, lambda depth: function(nest(1, conditions(depth - 1, STORE))),
                          remarks_of("affine-loop-invariant-code-motion"), "too deep")

    def test_an_invariant_access_is_held_against_256_others(self) -> None:
        self.changes_past(256, lambda count: function(nest(1, LOAD + stores(count, "%i0 + 1"))),
                          remarks_of("affine-loop-invariant-code-motion"), "too many accesses")

    def test_a_store_is_forwarded_past_64_accesses(self) -> None:
        self.changes_past(64, lambda count: function(STORE + stores(count - 1, "{} + 1") + LOAD),
                          "mica-opt --affine-scalrep", r"affine\.load")

    def test_fusion_spans_512_ops(self) -> None:
        def loops(count: int) -> str:
            between = "".join(f"%k{i} = arith.constant {i} : i32\n" for i in range(count - 6))
            return function(nest(1, stores(1, "%i0")) + between + nest(1, f"%y = affine.load %m[%i0] : {ROW}"))
        self.changes_past(512, loops, "mica-opt --affine-loop-fusion", r"(?s)affine\.for.*affine\.for")


class Buffers(EdgeTest):
    ALLOCATION = "%b = memref.alloc() : memref<f32>"

    def test_an_allocation_leaves_64_loops(self) -> None:
        self.changes_past(64, lambda depth: function(nest(depth, self.ALLOCATION)), remarks_of("buffer-loop-hoisting"),
                          "too far")

    def test_an_allocation_in_64_branches_goes_on_the_stack(self) -> None:
        self.changes_past(64, lambda depth: function(conditions(depth, self.ALLOCATION)),
                          "mica-opt --promote-buffers-to-stack", r"memref\.alloc\(")


def on_vector(shape: str, op: str) -> str:
    return f"func.func @f(%v: vector<{shape}f32>, %x: f32) {{\n%r = {op} vector<{shape}f32>\nreturn\n}}"


class Lowering(EdgeTest):
    def test_a_vector_has_64_dimensions(self) -> None:
        self.changes_past(64, lambda rank: on_vector("1x" * rank, "vector.broadcast %x : f32 to"),
                          "mica-opt --convert-vector-to-llvm", r"vector\.broadcast")

    def test_a_vector_has_a_million_elements(self) -> None:
        self.changes_past(2**20, lambda size: on_vector(f"{size}x", "vector.insert %x, %v[0] : f32 into"),
                          "mica-opt --convert-vector-to-llvm", r"vector\.insert")

    def test_an_integer_of_llvms_has_8388608_bits(self) -> None:
        self.refuses_past(2**23, lambda width: f"llvm.func @f(i{width})", "mica emit --llvm -", "i8388609")

    def test_a_rank_has_no_limit(self) -> None:
        tensor = f"tensor<{'1x' * 1000}f32>"
        self.assertIn("memref<1x1x1x", self.output(
            "ulimit -s 1024; mica-opt --one-shot-bufferize --convert-linalg-to-loops",
            f"func.func @f(%t: {tensor}, %x: f32) -> {tensor} {{\n"
            f"%r = linalg.fill ins(%x : f32) outs(%t : {tensor}) -> {tensor}\nreturn %r : {tensor}\n}}"))
