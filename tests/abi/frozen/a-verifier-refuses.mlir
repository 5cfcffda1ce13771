// flags: --verify-diagnostics
func.func @f(%x: !units.quantity<second>) {
  // expected-error @+1 {{cannot scale by -3}}
  %0 = units.scale %x by -3 : !units.quantity<second>
  return
}
