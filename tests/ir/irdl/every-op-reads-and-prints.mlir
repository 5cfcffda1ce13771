irdl.dialect @t attributes {x.y} {
  irdl.type @pair { %0 = irdl.any  %1 = irdl.is i32 {a} irdl.parameters(a: %0, b: %1) }
  irdl.type @unit
  irdl.attribute @at { irdl.parameters() }
  irdl.operation @op {
    %0 = irdl.any {a}
    %1 = irdl.base @t::@pair
    %2 = irdl.base "!builtin.f32" {a}
    %3 = irdl.parametric @t::@pair<%0, %0>
    %4 = irdl.any_of(%3, %2)
    %5 = irdl.all_of(%0, %1) {a}
    %r = irdl.region
    %r1 = irdl.region() {a}
    %r2 = irdl.region(%0, %1) with size 3
    %r3 = irdl.region with size 1
    irdl.operands(a: single %0, b: optional %1, c: variadic %2) {a}
    irdl.results()
    irdl.attributes {"x" = %0, "y z" = %1}
    irdl.regions(r: %r, s: %r1)
  }
  irdl.operation @e { irdl.attributes  %0 = irdl.c_pred "x" }
}
// ----- output -----
module {
  irdl.dialect @t attributes {x.y} {
    irdl.type @pair {
      %0 = irdl.any
      %1 = irdl.is i32  {a}
      irdl.parameters(a: %0, b: %1)
    }
    irdl.type @unit 
    irdl.attribute @at {
      irdl.parameters()
    }
    irdl.operation @op {
      %0 = irdl.any {a}
      %1 = irdl.base @t::@pair 
      %2 = irdl.base "!builtin.f32"  {a}
      %3 = irdl.parametric @t::@pair<%0, %0> 
      %4 = irdl.any_of(%3, %2) 
      %5 = irdl.all_of(%0, %1)  {a}
      %6 = irdl.region
      %7 = irdl.region() {a}
      %8 = irdl.region(%0, %1) with size 3
      %9 = irdl.region with size 1
      irdl.operands(a: %0, b: optional %1, c: variadic %2) {a}
      irdl.results()
      irdl.attributes {"x" = %0, "y z" = %1}
      irdl.regions(r: %6, s: %7)
    }
    irdl.operation @e {
      irdl.attributes 
      %0 = irdl.c_pred "x" 
    }
  }
}
