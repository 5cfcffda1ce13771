#!/bin/sh
# compare.sh MICA FOLDER: each program in FOLDER prints its NAME.out, both interpreted and compiled.
set -eu
for program in "$2"/*.mlir; do
  "$1" run "$program" | diff "${program%.mlir}.out" -
  "$1" emit --llvm "$program" -o program.ll
  clang-22 -w program.ll "$2/../../examples/runtime/print.c" -lm -o program
  ./program | diff "${program%.mlir}.out" -
done
