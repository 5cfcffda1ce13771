// flags: --hw-flatten-structs --check-handles
// status: 1
hw.module @clash(in %b: !hw.struct<x: i8>, in %b.x: i8) {}
// ----- errors -----
<stdin>:3:1: error: 'hw.module' is not legal, and no pattern converts it
hw.module @clash(in %b: !hw.struct<x: i8>, in %b.x: i8) {}
^
<stdin>:3:1: note: 'flatten-ports' on 'hw.module' declined: two ports would have one name
