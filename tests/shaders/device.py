"""Running a compute shader on lavapipe."""
import struct
import unittest

from scratch import BUILD, ScratchTest

DISPATCH = BUILD / "tests/shaders/shader-dispatch"
MODES = ("optimized", "unoptimized")


@unittest.skipUnless(DISPATCH.exists(), "needs Vulkan")
class DeviceTest(ScratchTest):
    def dispatch(self, text: str, threads: int, mode: str, **buffers: bytes) -> dict[str, bytes]:
        """Runs @kernel with buffers by name, and gives what they hold afterwards. Any validation message fails."""
        self.write("kernel.mlir", text)
        for name, content in buffers.items():
            (self.folder / name).write_bytes(content)
        self.environment |= {"LSAN_OPTIONS": "detect_leaks=0", "MESA_SHADER_CACHE_DISABLE": "true"}
        self.shell(f'"{DISPATCH}" kernel.mlir {threads} {mode} {" ".join(buffers)}')
        return {name: (self.folder / name).read_bytes() for name in buffers}

    def both_ways(self, functions: list[str], inputs: list[tuple[int, int]], mode: str) -> list[tuple[int, int]]:
        """Each function is the body of `(%a: i64, %b: i64) -> i64`. Gives the shader's and the interpreter's result
        for each input and then each function."""
        text = "".join(f"func.func private @f{i}(%a: i64, %b: i64) -> i64 {{\n{body}\n}}\n" for i, body in enumerate(functions))
        total = len(inputs) * len(functions)
        after = self.dispatch(text + kernel(len(functions)), len(inputs), mode, results=bytes(8 * total),
                              inputs=struct.pack(f"{2 * len(inputs)}q", *sum(inputs, ())))
        self.write("main.mlir", text + main(len(functions), inputs))
        expected = map(int, self.output("mica run main.mlir").split())
        return list(zip(struct.unpack(f"{total}q", after["results"]), expected, strict=True))


def kernel(count: int) -> str:
    calls = "".join(f"""
  %r{i} = func.call @f{i}(%a, %b) : (i64, i64) -> i64
  %place{i} = shader.member %row["f{i}"] : !shader.pointer<!Row, device>
  shader.store %r{i}, %place{i} : !shader.pointer<i64, device>""" for i in range(count))
    return f"""
!Row = !generic.struct<Row {{{", ".join(f"f{i}: i64" for i in range(count))}}}>
shader.compute @kernel(%inputs: !shader.array_ref<vector<2xi64>, constant> {{shader.binding = 0, shader.name = "inputs"}},
                       %results: !shader.array_ref<!Row, device> {{shader.binding = 1, shader.name = "results"}})
    attributes {{workgroup_size = array<i32: 8>}} {{
  %id = shader.builtin global_id
  %thread = shader.extract %id[0] : vector<3xi32>
  %at = shader.element %inputs[%thread] : !shader.array_ref<vector<2xi64>, constant>
  %row = shader.element %results[%thread] : !shader.array_ref<!Row, device>
  %pair = shader.load %at : !shader.pointer<vector<2xi64>, constant>
  %a = shader.extract %pair[0] : vector<2xi64>
  %b = shader.extract %pair[1] : vector<2xi64>{calls}
  shader.return
}}
"""


def main(count: int, inputs: list[tuple[int, int]]) -> str:
    lines = [f"%a{n} = arith.constant {a} : i64\n%b{n} = arith.constant {b} : i64" for n, (a, b) in enumerate(inputs)]
    names = [f"%r{n}_{i}" for n in range(len(inputs)) for i in range(count)]
    lines += [f"%r{n}_{i} = call @f{i}(%a{n}, %b{n}) : (i64, i64) -> i64" for n in range(len(inputs)) for i in range(count)]
    types = ", ".join(["i64"] * len(names))
    return f"func.func @main() -> ({types}) {{\n" + "\n".join(lines) + f"\nreturn {', '.join(names)} : {types}\n}}\n"
