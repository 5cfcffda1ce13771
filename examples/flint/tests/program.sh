#!/bin/bash
# program.sh FLINTC PLUGIN MICA PROGRAM [CLANG]: checks that PROGRAM.flint prints PROGRAM.out, with and without
# optimization. It is compiled if CLANG is given, and otherwise interpreted.
set -euo pipefail
flintc=$1 plugin=$2 mica=$3 program=$4 clang=${5:-}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for passes in flint-lower flint-optimize,flint-lower,canonicalize; do
  "$flintc" "$program.flint" | "$mica" opt --load-dialect-plugin "$plugin" --pass-pipeline "$passes" -o "$scratch/low.mlir"
  if [[ $clang ]]; then
    "$mica" emit --llvm --load-dialect-plugin "$plugin" "$scratch/low.mlir" -o "$scratch/program.ll"
    "$clang" -Wno-override-module "$scratch/program.ll" "$(dirname "$0")/../runtime.c" -lm -o "$scratch/program"
    "$scratch/program"
  else
    "$mica" run --entry start "$scratch/low.mlir"
  fi | diff "$program.out" -
done
