// command: run
func.func @main() -> (index, i1, i65, index, index) {
  %big = index.constant 4294967296
  %two = index.constant 2
  %minus = index.constant -2
  %far = index.constant 64
  %r0 = index.divu %big, %two
  %r1 = index.cmp sgt(%big, %two)
  %r2 = index.castu %minus : index to i65
  %r3 = index.sizeof
  %r4 = index.shl %two, %far
  return %r0, %r1, %r2, %r3, %r4 : index, i1, i65, index, index
}
// ----- output -----
2147483648
1
18446744073709551614
64
poison
