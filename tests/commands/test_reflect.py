"""How `mica reflect` treats its flags and files."""
from scratch import ScratchTest

SHADER = """#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(binding = 0) writeonly buffer Result { int values[COUNT]; } result;
void main() { result.values[0] = 1; }
"""


class Reflect(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("a.comp", SHADER)
        self.shell("glslangValidator --quiet -V a.comp -o a.spv")

    def test_the_json_is_the_same_through_pipes_and_files(self):
        piped = self.output("mica reflect - < a.spv")
        self.assertIn('"DescriptorType": "StorageBuffer(WriteOnly)"', piped)
        for flags in ["-o out",
                      "--out-path out --reference-all-resources --combine-image-samplers --generate-unique-names"]:
            self.assertEqual(self.output(f"mica reflect a.spv {flags}; cat out; rm out"), piped)

    def test_a_bad_input_is_located_and_keeps_the_old_output(self):
        self.write("out", "old")
        self.refuses("head -c 24 a.spv > cut.spv; mica reflect cut.spv -o out",
                     "cut.spv: word 5: error: the binary ends after 1 of this instruction's 2 words")
        self.refuses("mica reflect a.comp -o out", "word 0: error: not a SPIR-V binary")
        self.refuses("mica reflect missing.spv -o out", "missing.spv")
        self.assertEqual(self.read("out"), "old")

    def test_a_wrong_specialization_is_refused_with_no_output(self):
        for value, message in [("COUNT=3", "ID=VALUE"), ("9=3", "no specialization constant has the id 9"),
                               ("0=1.5", "cannot hold '1.5'")]:
            result = self.shell(f"mica reflect a.spv --specialize {value}", status=1)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.stdout, "")

    def test_a_failed_write_is_an_error(self):
        self.refuses("mica reflect a.spv -o /dev/full", "No space left")
