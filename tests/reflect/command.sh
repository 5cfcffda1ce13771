#!/bin/sh
# usage: command.sh MICA MANUAL_PAGE, in the folder that holds blur.spv and reflect-example.
# Checks the outputs that the manual shows, and how `mica reflect` treats its flags and files.
set -eux
mica=$1
page=$2

# The page's Nth block of output.
shown() {
  awk -v wanted="$1" '/^```/ { inside = $0 == "```text" && ++seen == wanted; next } inside' "$page"
}

# refuses MESSAGE ARGUMENT...
refuses() {
  message=$1
  shift
  status=0
  "$mica" reflect "$@" >printed 2>complaint || status=$?
  test "$status" = 1
  test ! -s printed
  grep -qF -- "$message" complaint
}

"$mica" reflect blur.spv --table --specialize 0=3 >table
shown 1 | diff - table
./reflect-example <blur.spv >members
shown 2 | diff - members

"$mica" reflect - <blur.spv >piped.json
grep -qF '"DescriptorType": "StorageBuffer(WriteOnly)"' piped.json
"$mica" reflect blur.spv -o short.json
cmp piped.json short.json
"$mica" reflect --out-path long.json --reference-all-resources --combine-image-samplers --generate-unique-names blur.spv
cmp piped.json long.json
"$mica" reflect --help | grep -qF -- --specialize

head -c 24 blur.spv >cut.spv
refuses "cut.spv: word 5: error: the binary ends after 1 of this instruction's 2 words" cut.spv -o short.json
cmp piped.json short.json
refuses "word 0: error: not a SPIR-V binary" blur.comp
refuses missing.spv missing.spv
refuses "ID=VALUE" blur.spv --specialize RADIUS=3
refuses "no specialization constant has the id 9" blur.spv --specialize 9=3
refuses "cannot hold '1.5'" blur.spv --specialize 0=1.5
refuses "No space left" blur.spv -o /dev/full
