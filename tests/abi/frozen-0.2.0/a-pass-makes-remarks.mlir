// flags: --panel-widths=widths=4,8 --remarks-filter=panel-widths --verify-diagnostics
// expected-remark @+2 {{could be 4 wide}}
// expected-remark @+1 {{could be 8 wide}}
module {}
// ----- output -----
module {
}
