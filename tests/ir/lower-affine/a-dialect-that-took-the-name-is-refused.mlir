// command: opt
// flags: --irdl-file inputs/own-affine.mlir --lower-affine
// status: 1
"affine.for"() : () -> ()
// ----- errors -----
mica: error: 'lower-affine' is for the built-in 'affine', whose place another dialect has taken
