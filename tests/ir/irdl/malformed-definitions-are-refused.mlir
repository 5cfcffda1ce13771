// flags: --split-input-file
// status: 1
irdl.dialect @Capital
// -----
irdl.dialect @d { irdl.type @t { irdl.parameters() irdl.parameters() } }
// -----
irdl.dialect @d { irdl.operation @o { %0 = irdl.any irdl.operands(a: %0) irdl.results(a: %0) } }
// -----
irdl.dialect @d { irdl.operation @o { %0 = irdl.any irdl.operands(%0) } }
// -----
irdl.dialect @d { irdl.type @t { %0 = irdl.base @t } }
// -----
irdl.dialect @d { irdl.type @t { %0 = irdl.base "integer" } }
// -----
irdl.dialect @d { irdl.type @t { %0 = irdl.any_of() } }
// -----
irdl.dialect @d { irdl.operation @o { %0 = irdl.region with size 0 } }
// -----
module attributes {d.a = #irdl<variadicity_array[many]>} {}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:1: error: 'irdl.dialect' has the name 'Capital', which must be lower-case letters and digits, with single underscores after them
irdl.dialect @Capital
^
<stdin>:5:52: error: 'irdl.parameters' comes twice in one definition
irdl.dialect @d { irdl.type @t { irdl.parameters() irdl.parameters() } }
                                                   ^
<stdin>:7:74: error: 'irdl.results' repeats the name "a"
irdl.dialect @d { irdl.operation @o { %0 = irdl.any irdl.operands(a: %0) irdl.results(a: %0) } }
                                                                         ^
<stdin>:9:67: error: expected a name, as in (name: %constraint)
irdl.dialect @d { irdl.operation @o { %0 = irdl.any irdl.operands(%0) } }
                                                                  ^
<stdin>:11:39: error: 'irdl.base' refers to @t, which is no 'irdl.type' or 'irdl.attribute'; write @dialect::@name
irdl.dialect @d { irdl.type @t { %0 = irdl.base @t } }
                                      ^
<stdin>:13:39: error: 'irdl.base' needs a name that starts with '!' for a type or '#' for an attribute
irdl.dialect @d { irdl.type @t { %0 = irdl.base "integer" } }
                                      ^
<stdin>:15:39: error: 'irdl.any_of' needs at least one constraint
irdl.dialect @d { irdl.type @t { %0 = irdl.any_of() } }
                                      ^
<stdin>:17:44: error: 'irdl.region' needs a size of at least one block
irdl.dialect @d { irdl.operation @o { %0 = irdl.region with size 0 } }
                                           ^
<stdin>:19:50: error: expected 'single', 'optional' or 'variadic'
module attributes {d.a = #irdl<variadicity_array[many]>} {}
                                                 ^
