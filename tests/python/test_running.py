"""Functions on numbers and arrays, which must do the same in the interpreter and as native code."""
import array
import contextlib
import io
import unittest

import mica
import numpy

ANY = "memref<?x?xf32, strided<[?, ?], offset: ?>>"
PROGRAM = f"""
memref.global "private" constant @primes : memref<3xi16> = dense<[2, 3, 5]>
func.func @numbers(%a: i1, %b: i8, %c: ui16, %d: index, %e: f16, %f: complex<f64>)
    -> (i1, i8, ui16, index, f16, complex<f64>) {{
  return %a, %b, %c, %d, %e, %f : i1, i8, ui16, index, f16, complex<f64>
}}
func.func @add(%in: {ANY}, %out: {ANY}) {{
  linalg.add ins(%in, %out : {ANY}, {ANY}) outs(%out : {ANY})
  return
}}
func.func @set(%t: tensor<?xi32>) -> tensor<?xi32> {{
  %zero = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %0 = tensor.insert %nine into %t[%zero] : tensor<?xi32>
  return %0 : tensor<?xi32>
}}
func.func @same(%t: tensor<2xi8>) -> tensor<2xi8> {{
  return %t : tensor<2xi8>
}}
func.func @memories(%m: memref<3xi16>) -> (memref<3xi16>, memref<3xi16>, memref<3xi16>, memref<3xi16>) {{
  %global = memref.get_global @primes : memref<3xi16>
  %new = memref.alloc() : memref<3xi16>
  memref.copy %m, %new : memref<3xi16> to memref<3xi16>
  return %m, %global, %new, %new : memref<3xi16>, memref<3xi16>, memref<3xi16>, memref<3xi16>
}}
func.func @rank(%m: memref<*xf64>) -> index {{
  %0 = memref.rank %m : memref<*xf64>
  return %0 : index
}}"""


class Either:
    def test_numbers_come_back_as_they_went(self):
        self.assertEqual(self.function("numbers")(True, 255, 65535, numpy.int32(-7), 1.5, 1 - 2j),
                         (True, -1, 65535, -7, 1.5, 1 - 2j))

    def test_a_memref_is_changed_through_any_strides(self):
        add, numbers = self.function("add"), numpy.arange(24, dtype=numpy.float32).reshape(4, 6)
        for cut in [lambda a: a, lambda a: a.T, lambda a: a[::-1, 1::2], lambda a: a[:0]]:
            given, expected = numbers.copy(), numbers.copy()
            cut(expected)[:] *= 4
            add(cut(numbers), cut(given))
            add(cut(given), cut(given))
            self.assertEqual(given.tolist(), expected.tolist())

    def test_a_tensor_is_a_value_from_any_buffer(self):
        set = self.function("set")
        for given in [array.array("i", [1, 2]), numpy.array([1, 0, 2], numpy.uint32)[::2],
                      memoryview(b"\1\0\0\0\2\0\0\0").cast("i")]:
            self.assertEqual((set(given).tolist(), list(given)), ([9, 2], [1, 2]))

    def test_a_tensor_that_comes_back_is_not_the_argument(self):
        given = bytes([1, 2])
        self.function("same")(given)[0] = 9
        self.assertEqual(list(given), [1, 2])

    def test_results_outlive_the_arguments_and_the_code(self):
        results = self.function("memories")(numpy.array([7, 8, 9], numpy.int16))
        self.assertEqual([result.tolist() for result in results], [[7, 8, 9], [2, 3, 5], [7, 8, 9], [7, 8, 9]])

    def test_a_memref_of_no_rank_takes_any(self):
        self.assertEqual([self.function("rank")(numpy.zeros((2, 1, 3)).T)], [3])


class Native(Either, unittest.TestCase):
    def function(self, name):
        return mica.parse(PROGRAM).compile(name)

    def test_an_argument_is_not_copied(self):
        given = numpy.zeros(3, numpy.int16)
        self.assertTrue(numpy.shares_memory(self.function("memories")(given)[0], given))

    def test_a_function_that_nothing_defines_is_named(self):
        module = mica.parse("func.func private @absent()\nfunc.func @f() {\n call @absent() : () -> ()\n return\n}")
        self.assertRaisesRegex(mica.Error, "2:1: error: .* undefined symbol: absent", module.compile, "f")


class Interpreted(Either, unittest.TestCase):
    def function(self, name):
        return lambda *arguments: mica.parse(PROGRAM).run(name, *arguments)

    def test_an_argument_that_does_not_fit_is_refused(self):
        shorts = numpy.zeros(6, numpy.int16)
        for kind, message, name, *arguments in [
            (mica.Error, "no function @primes; the module has numbers, add", "primes"),
            (TypeError, "takes 1 arguments, not 0", "set"),
            (TypeError, "not list", "set", [1]),
            (TypeError, "elements are float32", "set", numpy.zeros(1, numpy.float32)),
            (TypeError, "elements are >i4", "set", numpy.zeros(1, ">i4")),
            (ValueError, r"shape is \(6,\)", "memories", shorts),
            (ValueError, "strides", "memories", shorts[::2]),
            (ValueError, "read-only", "memories", numpy.frombuffer(bytes(6), numpy.int16)),
            (OverflowError, "256 does not fit i8", "numbers", True, 256, 0, 0, 0, 0),
            (TypeError, "float", "numbers", True, 1.5, 0, 0, 0, 0),
        ]:
            with self.subTest(message):
                self.assertRaisesRegex(kind, message, self.function(name), *arguments)

    def test_a_fault_of_the_program_is_a_located_error(self):
        with self.assertRaisesRegex(mica.Error, "tensor.insert") as caught:
            self.function("set")(numpy.zeros(0, numpy.int32))
        self.assertEqual(caught.exception.location.line, 14)
        module = mica.parse("func.func @f() -> i8 {\n %0 = ub.poison : i8\n return %0 : i8\n}")
        self.assertRaisesRegex(mica.Error, "returned poison", module.run, "f")

    def test_what_it_prints_goes_to_python_also_if_it_never_ends(self):
        module = mica.parse("func.func @f(%x: i8) {\n vector.print %x : i8\n cf.br ^again\n^again:\n cf.br ^again\n}")
        with contextlib.redirect_stdout(io.StringIO()) as output, self.assertRaisesRegex(mica.Error, "100"):
            module.run("f", 5, step_limit=100)
        self.assertEqual(output.getvalue(), "5\n")
