// flags: '--pass-pipeline=builtin.module(func.func(units-set-care{care=rough}))'
func.func @f(%x: !units.quantity<second>, %unused: !units.ratio) {
  %0 = units.add %x, %x : !units.quantity<second>
  return
}
// ----- output -----
module {
  func.func @f(%arg0: !units.quantity<second>, %arg1: !units.ratio) {
    %0 = units.add %arg0, %arg0 <rough> : !units.quantity<second>
    return
  }
}
