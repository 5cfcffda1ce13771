"""What the IR promises, a binary must ask of the driver."""
from scratch import ScratchTest

SHADER = """
!P = !shader.pointer<f32, device>
shader.compute @{name}(%out: !P {{shader.binding = 0, shader.name = "out"}},
                       %in: !shader.pointer<f32, constant> {{shader.binding = 1}})
    attributes {{workgroup_size = array<i32: 2>}} {{
  %x = shader.load %in : !shader.pointer<f32, constant>
  %square = arith.mulf %x, %x {flags} : f32
  %sum = arith.addf %square, %x {flags} : f32
  shader.store %sum, %out : !P
  {barrier}
  shader.return
}}
"""


def shader(name="main", flags="", barrier=""):
    return SHADER.format(name=name, flags=flags, barrier=barrier)


class Promises(ScratchTest):
    def assembly(self, text):
        return self.output("mica emit --spirv -o x.spv && spirv-val --target-env vulkan1.2 x.spv && spirv-dis x.spv",
                           text)

    def test_only_arithmetic_that_may_contract_is_left_to_the_driver(self):
        self.assertEqual(self.assembly(shader()).count("NoContraction"), 2)
        self.assertNotIn("NoContraction", self.assembly(shader(flags="fastmath<contract>")))

    def test_device_buffers_are_coherent_where_there_is_a_barrier(self):
        second = shader(name="second").replace("!P = !shader.pointer<f32, device>", "")
        assembly = self.assembly(shader(barrier="shader.barrier") + second)
        self.assertIn("OpDecorate %out Coherent", assembly)
        self.assertEqual(assembly.count("Coherent"), 1)

    def test_a_name_must_be_utf8(self):
        self.refuses("mica emit --spirv -o x.spv", 'the name "a\\FF" is not UTF-8', shader(name='"a\\FF"'))
        self.refuses("mica emit --spirv -o x.spv", "is not UTF-8", shader().replace('"out"', '"\\C3"'))
        self.assertIn('"größe"', self.assembly(shader(name='"größe"')))
