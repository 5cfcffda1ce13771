// Sums each run of 64 numbers in threadgroup memory. One generic function serves f32 and f64.

!T = !builtin.var<"T", float>
!Partials = !shader.pointer<!shader.array<!T, 64>, threadgroup>
!Partial = !shader.pointer<!T, threadgroup>

// A thread's own number, or zero past the end.
generic.func private @fetch<!T>(%numbers: !shader.array_ref<!T, constant>) -> !T {
  %id = shader.builtin global_id
  %index = shader.extract %id[0] : vector<3xi32>
  %count = shader.count %numbers : !shader.array_ref<!T, constant>
  %is_inside = arith.cmpi ult, %index, %count : i32
  %number = scf.if %is_inside -> !T {
    %at = shader.element %numbers[%index] : !shader.array_ref<!T, constant>
    %found = shader.load %at : !shader.pointer<!T, constant>
    scf.yield %found : !T
  } else {
    %zero = generic.literal 0.0 : !T
    scf.yield %zero : !T
  }
  generic.return %number : !T
}

generic.func private @sum<!T>(%numbers: !shader.array_ref<!T, constant>, %sums: !shader.array_ref<!T, device>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %c32 = arith.constant 32 : i32
  %partials = shader.variable "partials" : !Partials
  %lane = shader.builtin local_index
  %own_at = shader.element %partials[%lane] : !Partials
  %number = generic.call @fetch(%numbers) : (!shader.array_ref<!T, constant>) -> !T
  shader.store %number, %own_at : !Partial

  // Each round folds the upper half of what is left onto the lower.
  scf.for %round = %c0 to %c6 step %c1 : i32 {
    shader.barrier
    %half = arith.shrui %c32, %round : i32
    %is_lower = arith.cmpi ult, %lane, %half : i32
    scf.if %is_lower {
      %partner = arith.addi %lane, %half : i32
      %other_at = shader.element %partials[%partner] : !Partials
      %own = shader.load %own_at : !Partial
      %other = shader.load %other_at : !Partial
      %both = arith.addf %own, %other : !T
      shader.store %both, %own_at : !Partial
    }
  }

  %is_first = arith.cmpi eq, %lane, %c0 : i32
  scf.if %is_first {
    %groups = shader.builtin workgroup_id
    %group = shader.extract %groups[0] : vector<3xi32>
    %sum_at = shader.element %sums[%group] : !shader.array_ref<!T, device>
    %total = shader.load %own_at : !Partial
    shader.store %total, %sum_at : !shader.pointer<!T, device>
  }
  generic.return
}

shader.compute @sum_floats(%numbers: !shader.array_ref<f32, constant> {shader.binding = 0, shader.name = "numbers"},
                           %sums: !shader.array_ref<f32, device> {shader.binding = 1, shader.name = "sums"})
    attributes {workgroup_size = array<i32: 64>} {
  generic.call @sum(%numbers, %sums) : (!shader.array_ref<f32, constant>, !shader.array_ref<f32, device>) -> ()
  shader.return
}

shader.compute @sum_doubles(%numbers: !shader.array_ref<f64, constant> {shader.binding = 0, shader.name = "numbers"},
                            %sums: !shader.array_ref<f64, device> {shader.binding = 1, shader.name = "sums"})
    attributes {workgroup_size = array<i32: 64>} {
  generic.call @sum(%numbers, %sums) : (!shader.array_ref<f64, constant>, !shader.array_ref<f64, device>) -> ()
  shader.return
}
