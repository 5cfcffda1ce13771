// flags: --allow-unregistered-dialect --split-input-file
// status: 1
#a = "open
// -----
#a = "\q"
// -----
#a = {x, y, x = 1}
// -----
#a = {"" = 1}
// -----
#a = @1
// -----
#a = [distinct[0]<1>, distinct[0]<2>]
// -----
#a = array<i4: 1>
// -----
#a = affine_map<(i, i) -> ()>
// -----
#a = affine_map<(i) -> (j)>
// -----
#a = affine_map<(i, j) -> (i * j)>
// -----
#a = affine_map<(i) -> (2 mod i)>
// -----
#a = affine_map<(i) -> (i +)>
// -----
#a = affine_set<(i) : (i)>
// -----
#a = #arith.overflow<nsw, wrap>
// -----
#a = loc(nowhere)
// -----
#a = 1
#b = loc(#a)
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:6: error: this string is not closed on its line
#a = "open
     ^
<stdin>:5:7: error: a backslash must be followed by ", \, n, t or two hex digits
#a = "\q"
      ^
<stdin>:7:13: error: the attribute 'x' is given twice
#a = {x, y, x = 1}
            ^
<stdin>:9:7: error: an attribute's name cannot be empty
#a = {"" = 1}
      ^
<stdin>:11:6: error: expected a symbol such as @name or @"any text", but found '@1'
#a = @1
     ^
<stdin>:13:23: error: distinct[0] was first given as 1 : i64
#a = [distinct[0]<1>, distinct[0]<2>]
                      ^
<stdin>:15:12: error: an array holds i1, or integers or floats of whole bytes, not i4
#a = array<i4: 1>
           ^
<stdin>:17:21: error: 'i' is declared twice
#a = affine_map<(i, i) -> ()>
                    ^
<stdin>:19:25: error: 'j' is neither a dimension nor a symbol here
#a = affine_map<(i) -> (j)>
                        ^
<stdin>:21:30: error: this is not affine, since both factors hold a dimension
#a = affine_map<(i, j) -> (i * j)>
                             ^
<stdin>:23:27: error: this is not affine, since the divisor holds a dimension
#a = affine_map<(i) -> (2 mod i)>
                          ^
<stdin>:25:28: error: expected an affine expression, but found ')'
#a = affine_map<(i) -> (i +)>
                           ^
<stdin>:27:25: error: expected '>=', '<=' or '==', but found ')'
#a = affine_set<(i) : (i)>
                        ^
<stdin>:29:27: error: 'wrap' is no case of 'arith.overflow'; it has none, nsw, nuw
#a = #arith.overflow<nsw, wrap>
                          ^
<stdin>:31:10: error: expected a location, but found 'nowhere'
#a = loc(nowhere)
         ^
<stdin>:34:10: error: expected a location, but this is 1 : i64
#b = loc(#a)
         ^
