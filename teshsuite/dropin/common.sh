#!/usr/bin/env bash
# What the tests of the drop-in, of export and of installation share. They run in an empty folder.
set -euo pipefail
build=$1 source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export collsim=$build/bin/collsim mpirun=$source/tools/mpirun
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

# expect STATUS COMMAND...: runs it, and keeps what it prints for `says`.
expect() {
    local status=0
    "${@:2}" >output 2>&1 || status=$?
    cat output
    [ "$status" -eq "$1" ] || fail "status $status, not $1, from: ${*:2}"
}

says() { for pattern; do grep -Eq -- "$pattern" output || fail "the output lacks: $pattern"; done; }
never_says() { ! grep -Eq -- "$1" output || fail "the output has: $1"; }
