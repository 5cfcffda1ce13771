// flags: --scf-unroll=factor=0
// status: 1
module {}
// ----- errors -----
<stdin>:3:1: error: scf-unroll needs a max-trips of at least 0 and a factor of at least 1
module {}
^
