// flags: --split-input-file
// status: 1
func.func @f(%c: i1) { %r = scf.if %c -> i1 { scf.yield %c : i1 } }
// -----
func.func @f(%n: index) { scf.index_switch %n case 4 {} case 5 {} case 4 {} default {} }
// -----
func.func @f(%n: index) { "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> () }
// -----
"scf.execute_region"() ({}) : () -> ()
// ----- output -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:29: error: 'scf.if' has results, so it needs an else region
func.func @f(%c: i1) { %r = scf.if %c -> i1 { scf.yield %c : i1 } }
                            ^
<stdin>:5:27: error: 'scf.index_switch' has the case 4 twice
func.func @f(%n: index) { scf.index_switch %n case 4 {} case 5 {} case 4 {} default {} }
                          ^
<stdin>:7:27: error: 'scf.index_switch' needs a region for each case, but has 0 for 1
func.func @f(%n: index) { "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> () }
                          ^
<stdin>:9:1: error: 'scf.execute_region' needs a block to run
"scf.execute_region"() ({}) : () -> ()
^
