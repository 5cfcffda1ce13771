// flags: --reconcile-unrealized-casts --allow-unregistered-dialect
%0 = builtin.unrealized_conversion_cast %1 : i8 to i16
%1 = builtin.unrealized_conversion_cast %0 : i16 to i8
%2 = builtin.unrealized_conversion_cast %3 : f16 to f32
%3 = builtin.unrealized_conversion_cast %2 : f32 to f16
"test.use"(%2) : (f32) -> ()
// ----- output -----
module {
  %0 = unrealized_conversion_cast %1 : f16 to f32
  %1 = unrealized_conversion_cast %0 : f32 to f16
  "test.use"(%0) : (f32) -> ()
}
