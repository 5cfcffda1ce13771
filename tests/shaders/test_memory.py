"""Layouts, atomics and algebra, run on lavapipe."""
import struct

from device import MODES, DeviceTest

COPY = """
!Mode = !shader.enum<"Mode", ["flat", "lit"]>
!Inner = !generic.struct<Inner {on: i1, small: i16}>
!Mixed = !generic.struct<Mixed {first: f32, pair: !shader.array<f32, 2>, turn: !shader.matrix<f32, 2, 2>, inner: !Inner,
                                flags: vector<2xi1>, mode: !Mode}>
shader.compute @kernel(%from: !shader.pointer<!Mixed, constant> {shader.binding = 0, shader.name = "source"},
                       %to: !shader.pointer<!Mixed, device> {shader.set = 2, shader.binding = 0, shader.name = "target"})
    attributes {workgroup_size = array<i32: 1>} {
  %local = shader.variable : !shader.pointer<!Mixed, thread>
  %whole = shader.load %from : !shader.pointer<!Mixed, constant>
  shader.store %whole, %local : !shader.pointer<!Mixed, thread>
  %mode = shader.member %local["mode"] : !shader.pointer<!Mixed, thread>
  %lit = shader.case "lit" : !Mode
  shader.store %lit, %mode : !shader.pointer<!Mode, thread>
  %changed = shader.load %local : !shader.pointer<!Mixed, thread>
  shader.store %changed, %to : !shader.pointer<!Mixed, device>
  shader.return
}"""

ATOMICS = {"add": 2016 + 5, "sub": 5 - 2016, "smin": 0, "umin": 0, "smax": 63, "umax": 63, "and": 0, "or": 63, "xor": 5}
ATOMIC_STEPS = "".join(f"""
  %i{i} = arith.constant {i} : i32
  %at{i} = shader.element %cells[%i{i}] : !Cells
  %old{i} = shader.atomic {kind} %at{i}, %lane : !Cell""" for i, kind in enumerate(ATOMICS))
ATOMIC = f"""
!Cells = !shader.array_ref<i32, device>
!Cell = !shader.pointer<i32, device>
shader.compute @kernel(%cells: !Cells {{shader.binding = 0, shader.name = "cells"}}) attributes {{workgroup_size = array<i32: 64>}} {{
  %lane = shader.builtin local_index {ATOMIC_STEPS}
  %last = arith.constant {len(ATOMICS)} : i32
  %at = shader.element %cells[%last] : !Cells
  %array = shader.variable : !shader.pointer<!shader.array<i32, 7>, threadgroup>
  %reference = shader.reference %array : !shader.pointer<!shader.array<i32, 7>, threadgroup>
  %seven = shader.count %reference : !shader.array_ref<i32, threadgroup>
  %old = shader.compare_exchange %at, %i5, %seven : !Cell
  shader.return
}}"""

ALGEBRA = """
!V2 = vector<2xf32>
!V3 = vector<3xf32>
!M = !shader.matrix<f32, 2, 3>
!Out = !generic.struct<Out {column: !V3, cross: !V3, row: !V2, square: !shader.matrix<f32, 2, 2>}>
shader.compute @kernel(%to: !shader.pointer<!Out, device> {shader.binding = 0, shader.name = "out"})
    attributes {workgroup_size = array<i32: 1>} {
  %a = arith.constant dense<[1.0, 2.0, 3.0]> : !V3
  %b = arith.constant dense<[4.0, 5.0, 6.0]> : !V3
  %two = arith.constant 2.0 : f32
  %m = shader.construct(%a, %b) : (!V3, !V3) -> !M
  %twos = shader.splat %two : !V2
  %column = shader.product %m, %twos : !M, !V2
  %cross = shader.cross %a, %b : !V3
  %row = shader.product %a, %m : !V3, !M
  %t = shader.transpose %m : !M
  %gram = shader.product %t, %m : !shader.matrix<f32, 3, 2>, !M
  %square = shader.product %gram, %two : !shader.matrix<f32, 2, 2>, f32
  %out = generic.construct(%column, %cross, %row, %square) : (!V3, !V3, !V2, !shader.matrix<f32, 2, 2>) -> !Out
  shader.store %out, %to : !shader.pointer<!Out, device>
  shader.return
}"""


class Memory(DeviceTest):
    def test_a_struct_moves_from_std140_to_std430(self) -> None:
        source = struct.pack("<f12x f12xf12x 2f8x2f8x Ih10x 2I I4x", 1, 2, 3, 4, 5, 6, 7, 9, -8, 0, 5, 0)
        for mode in MODES:
            target = self.dispatch(COPY, 1, mode, source=source, target=bytes(56))["target"]
            self.assertEqual(struct.unpack("<f 2f4x 4f Ih2x 2I I4x", target), (1, 2, 3, 4, 5, 6, 7, 1, -8, 0, 1, 1))

    def test_atomics_combine_every_thread(self) -> None:
        cells = self.dispatch(ATOMIC, 64, "optimized", cells=struct.pack("10i", *[5] * 10))["cells"]
        self.assertEqual(struct.unpack("10i", cells), (*ATOMICS.values(), 7))

    def test_products_take_matrices_by_columns(self) -> None:
        out = self.dispatch(ALGEBRA, 1, "optimized", out=bytes(64))["out"]
        self.assertEqual(struct.unpack("3f4x 3f4x 2f 4f8x", out), (10, 14, 18, -3, 6, -3, 14, 32, 28, 64, 64, 154))
