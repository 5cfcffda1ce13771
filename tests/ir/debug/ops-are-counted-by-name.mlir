// flags: --allow-unregistered-dialect --print-op-stats --print-op-stats=json=true
"plain"() : () -> ()
"t.quo\22ted"() : () -> ()
%a = arith.constant 1 : i8
%b = arith.constant 2 : i8
// ----- output -----
module {
  "plain"() : () -> ()
  "t.quo\22ted"() : () -> ()
  %c1_i8 = arith.constant 1 : i8
  %c2_i8 = arith.constant 2 : i8
}
// ----- errors -----
Operations encountered:
-----------------------
    arith.constant , 2
  builtin.module   , 1
          plain    , 1
        t.quo"ted  , 1
{
  "arith.constant" : 2,
  "builtin.module" : 1,
  "plain" : 1,
  "t.quo\"ted" : 1
}
