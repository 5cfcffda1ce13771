// Complex numbers as a dialect, with no compiler: mica-opt --irdl-file=cmath.mlir program.mlir
irdl.dialect @cmath {
  irdl.type @complex {
    %f32 = irdl.is f32
    %f64 = irdl.is f64
    %float = irdl.any_of(%f32, %f64)
    irdl.parameters(part: %float)
  }

  irdl.operation @make {
    %part = irdl.any
    %complex = irdl.parametric @cmath::@complex<%part>
    irdl.operands(real: %part, imaginary: optional %part)
    irdl.results(number: %complex)
  }

  irdl.operation @sum {
    %complex = irdl.base @cmath::@complex
    irdl.operands(terms: variadic %complex)
    irdl.results(total: %complex)
  }
}
