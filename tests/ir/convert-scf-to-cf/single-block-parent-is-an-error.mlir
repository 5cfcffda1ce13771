// flags: --convert-scf-to-cf
// status: 1
%c = arith.constant true
scf.if %c {}
// ----- errors -----
<stdin>:4:1: error: 'scf.if' cannot become branches inside 'builtin.module', which holds a single block
scf.if %c {}
^
