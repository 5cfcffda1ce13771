// flags: --split-input-file
// status: 1
module attributes {dlti.spec = #dlti.dl_spec<>} {}
// -----
module attributes {dlti.dl_spec = #dlti.map<"a" = 1>} {}
// -----
module attributes {dlti.map = #dlti.map<"a" = #dlti.target_device_spec<>>} {}
// -----
module attributes {dlti.map = #dlti.map<"a" = 1, "a" = 2>} {}
// -----
module attributes {dlti.map = #dlti.map<1 = 1>} {}
// -----
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"host" = 1>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endiannes" = "big">} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<i16 = dense<[32, 16]> : vector<2xi64>>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = 32>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}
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
// ----- errors -----
<stdin>:3:1: error: 'builtin.module' has the attribute 'dlti.spec', but the dialect has only 'dl_spec', 'map' and 'target_system_spec'
module attributes {dlti.spec = #dlti.dl_spec<>} {}
^
<stdin>:5:1: error: 'builtin.module' needs a '#dlti.dl_spec' in 'dlti.dl_spec', but has #dlti.map<"a" = 1 : i64>
module attributes {dlti.dl_spec = #dlti.map<"a" = 1>} {}
^
<stdin>:7:71: error: 'dlti.target_device_spec' needs an entry
module attributes {dlti.map = #dlti.map<"a" = #dlti.target_device_spec<>>} {}
                                                                      ^
<stdin>:9:40: error: the key "a" is given twice
module attributes {dlti.map = #dlti.map<"a" = 1, "a" = 2>} {}
                                       ^
<stdin>:11:41: error: the key of an entry must be a string or a type, not 1 : i64
module attributes {dlti.map = #dlti.map<1 = 1>} {}
                                        ^
<stdin>:13:70: error: the device "host" needs a '#dlti.target_device_spec'
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"host" = 1>} {}
                                                                     ^
<stdin>:15:1: error: 'builtin.module' has the unknown layout entry 'dlti.endiannes'; did you mean 'dlti.endianness'?
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endiannes" = "big">} {}
^
<stdin>:17:1: error: 'builtin.module' prefers an alignment for i16 that is less than the one that it needs
module attributes {dlti.dl_spec = #dlti.dl_spec<i16 = dense<[32, 16]> : vector<2xi64>>} {}
^
<stdin>:19:1: error: 'builtin.module' needs 1 or 2 dense numbers of i64 as the layout of f32, but has 32 : i64
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = 32>} {}
^
<stdin>:22:3: error: 'builtin.module' has "little" for "dlti.endianness" in its layout, but the layout around it has "big"
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
  ^
