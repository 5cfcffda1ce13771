// flags: --dialect-file cells.dialect --canonicalize
cells.func private @outside(!cells.unknown<2 by 2>)
func.func @f(%x: f32) -> f32 {
  %cell = cells.wrap %x for <read, write> {depth = 1 : i32, place = #cells.place<north>} : f32
  "cells.later"(%cell) : (!cells.cell<f32>) -> ()
  %guess = "cells.guess"() : () -> i8
  %y = cells.unwrap %cell : <f32>
  return %y : f32
}
// ----- output -----
module {
  cells.func private @outside(!cells.unknown<2 by 2>)
  func.func @f(%arg0: f32) -> f32 {
    %0 = cells.wrap %arg0 for <read, write> {depth = 1 : i32, place = #cells.place<north>} : f32
    "cells.later"(%0) : (!cells.cell<f32>) -> ()
    %1 = "cells.guess"() : () -> i8
    return %arg0 : f32
  }
}
