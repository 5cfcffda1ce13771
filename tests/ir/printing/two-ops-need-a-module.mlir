// flags: --no-implicit-module
// status: 1
func.func private @f()
func.func private @g()
// ----- errors -----
<stdin>:4:1: error: with no module implied, the file must hold exactly one op
func.func private @g()
^
