#!/bin/sh
# usage: write_reference.sh MICA FOLDER
# Writes the index of the dialects, and the page of each.
set -eu
mkdir -p "$2"
"$1" doc -o "$2/README.md"
for dialect in $("$1" opt --show-dialects | sed 's/.*: //; s/,/ /g'); do
  "$1" doc "$dialect" -o "$2/$dialect.md"
done
