#!/bin/bash
# errors.sh FLINTC PLUGIN MICA: checks that each faulty program is stopped, with an error at the right place.
flintc=$1 plugin=$2 mica=$3 status=0

expect() {
  local output
  output=$({ "$flintc" - <<<"$1" | "$mica" run --load-dialect-plugin "$plugin" --flint-optimize --flint-lower \
    --entry start -; } 2>&1)
  if [[ $output != *"$2"* ]]; then
    printf 'for: %s\nexpected: %s\nbut got: %s\n' "$1" "$2" "$output"
    status=1
  fi
}

expect 'fn start() { print 1 }' "1:22: error: expected ';'"
expect 'fn start() { print x; }' "1:20: error: 'x' is not defined"
expect 'fn start() { print 1 + 1.0; }' "1:22: error: '+' does not apply to int and float"
expect 'fn start() { print 1 && true; }' "1:22: error: '&&' does not apply to int and bool"
expect 'fn start() { print !1; }' "1:20: error: '!' does not apply to int"
expect 'fn start() { print 1 < 2; }' "1:20: error: only numbers can be printed"
expect 'fn start() { print 9223372036854775808; }' "1:20: error: this number is too large"
expect 'fn start() { print start(); }' "1:20: error: 'start' returns nothing"
expect 'fn start() { if 1 {} }' "1:17: error: expected bool, but this is int"
expect 'fn start() { let x = 1; x = 2; }' "1:25: error: 'x' cannot be assigned"
expect 'fn start() { let x = 1; x[0] = 2; }' "1:25: error: this is no array"
expect 'fn start() { let x = 1; var x = 2; }' "1:29: error: 'x' is defined already"
expect 'fn start() { let if = 1; }' "1:18: error: expected a name"
expect 'fn start() { later(); }' "1:14: error: no function 'later'"
expect 'fn f(a: [int]) { var b = a; }' "1:26: error: an array or stack cannot be reassigned"
expect 'fn f(a: [int]) { push(a, 1); }' "1:23: error: this is no stack"
expect 'fn f(s: {int}) { push(s, 1.0); }' "1:26: error: expected int, but this is float"
expect 'fn f() -> int {}' "1:16: error: expected 'return'"
expect 'fn f() {} fn f() {}' "1:14: error: 'f' is defined already"
expect "fn start() { print $(printf '(%.0s' {1..300})" "error: this is nested more than 200 deep"
expect 'fn start() { let a = new int[-1]; }' "the length is negative"
expect 'fn start() { let a = new int[3]; for i in 0..4 { a[i] = i; } }' "the index is out of bounds"
expect 'fn start() { let a = new int[3]; for i in -1..3 { print a[i]; } }' "the index is out of bounds"
exit $status
