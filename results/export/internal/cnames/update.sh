#!/usr/bin/env bash
# Adds the names in this machine's standard headers to macros.txt and
# declared.txt. It removes none, since exports that use them must keep their
# spelling. It needs gcc and g++.
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C

# Whatever the prefix, a constant's name ends in a capital or a digit. The
# libraries' private names, which start with an underscore, are left out.
exportable() { grep -E '[A-Z0-9]$' | grep -E '^([A-Za-z]|_(POSIX|XOPEN|SC_|PC_|CS_|IO[FLN]BF))' | sort -u; }

# A macro with parameters leaves a constant of its name alone.
macros() { "$@" -E -dM headers.h | awk '$2 !~ /\(/ {print $2}'; }

# A word is declared if the compiler refuses a constant of that name even
# when the macros are gone.
declared() {
  local source words
  source=$("$@" -E -P headers.h)
  words=$(grep -oE '\b[A-Za-z_]\w*' <<<"$source" | exportable)
  { echo "$source"; sed 's/.*/# 1 "&"\nstatic const double & = 1;/' <<<"$words"; } |
    { "$@" -fpreprocessed -fsyntax-only - 2>&1 || true; } | awk -F: '$4 == " error" {print $1}'
}

for list in macros declared; do
  names=$({
    tr ' ' '\n' <$list.txt
    $list gcc -xc -std=c99 -D_XOPEN_SOURCE=600
    $list gcc -xc -std=gnu2x -D_GNU_SOURCE
    $list g++ -xc++ -std=gnu++23 -include bits/stdc++.h
  } | exportable)
  fmt -w 120 <<<"$names" >$list.txt
done
