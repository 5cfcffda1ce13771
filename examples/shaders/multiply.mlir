// The product of two matrices of any size, stored by rows. Each thread works out one element.

!Input = !shader.array_ref<f32, constant>
!Output = !shader.array_ref<f32, device>
!Sizes = !generic.struct<Sizes {rows: i32, inner: i32, columns: i32}>

func.func private @offset(%row: i32, %column: i32, %width: i32) -> i32 {
  %start = arith.muli %row, %width : i32
  %offset = arith.addi %start, %column : i32
  return %offset : i32
}

func.func private @read(%matrix: !Input, %row: i32, %column: i32, %width: i32) -> f32 {
  %offset = func.call @offset(%row, %column, %width) : (i32, i32, i32) -> i32
  %at = shader.element %matrix[%offset] : !Input
  %element = shader.load %at : !shader.pointer<f32, constant>
  return %element : f32
}

shader.compute @multiply(%left: !Input {shader.binding = 0, shader.name = "left"},
                         %right: !Input {shader.binding = 1, shader.name = "right"},
                         %product: !Output {shader.binding = 2, shader.name = "product"},
                         %sizes_at: !shader.pointer<!Sizes, constant> {shader.push_constant, shader.name = "sizes"})
    attributes {workgroup_size = array<i32: 8, 8>} {
  %sizes = shader.load %sizes_at : !shader.pointer<!Sizes, constant>
  %rows = generic.extract %sizes["rows"] : !Sizes -> i32
  %inner = generic.extract %sizes["inner"] : !Sizes -> i32
  %columns = generic.extract %sizes["columns"] : !Sizes -> i32
  %id = shader.builtin global_id
  %column = shader.extract %id[0] : vector<3xi32>
  %row = shader.extract %id[1] : vector<3xi32>
  %has_row = arith.cmpi ult, %row, %rows : i32
  %has_column = arith.cmpi ult, %column, %columns : i32
  %is_inside = arith.andi %has_row, %has_column : i1
  scf.if %is_inside {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %zero = arith.constant 0.0 : f32
    %total = scf.for %k = %c0 to %inner step %c1 iter_args(%sum = %zero) -> f32 : i32 {
      %a = func.call @read(%left, %row, %k, %inner) : (!Input, i32, i32, i32) -> f32
      %b = func.call @read(%right, %k, %column, %columns) : (!Input, i32, i32, i32) -> f32
      %next = math.fma %a, %b, %sum : f32
      scf.yield %next : f32
    }
    %offset = func.call @offset(%row, %column, %columns) : (i32, i32, i32) -> i32
    %at = shader.element %product[%offset] : !Output
    shader.store %total, %at : !shader.pointer<f32, device>
  }
  shader.return
}
