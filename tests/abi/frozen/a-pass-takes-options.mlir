// flags: '--pass-pipeline=builtin.module(func.func(units-set-care{care=rough}))'
func.func @f(%x: !units.quantity<second>, %unused: !units.ratio) {
  %0 = units.add %x, %x : !units.quantity<second>
  return
}
