// flags: --split-input-file
// status: 1
module @named attributes {plain} {}
// -----
"builtin.unrealized_conversion_cast"() : () -> ()
// ----- output -----
// -----
// ----- errors -----
<stdin>:3:1: error: 'builtin.module' has the attribute 'plain', but the names of a module's attributes need a dialect's prefix
module @named attributes {plain} {}
^
<stdin>:5:1: error: 'builtin.unrealized_conversion_cast' needs at least one result
"builtin.unrealized_conversion_cast"() : () -> ()
^
