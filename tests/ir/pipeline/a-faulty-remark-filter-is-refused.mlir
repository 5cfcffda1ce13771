// flags: --remarks-filter=(inline
// status: 1
// unlike MLIR (stricter): it ignores a filter that is no regular expression.
// ----- errors -----
mica: error: '(inline' is no regular expression for choosing remarks: Unmatched ( or \(
