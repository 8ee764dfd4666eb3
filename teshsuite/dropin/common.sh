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
    rm -f errors
    "${@:2}" >output 2>&1 || status=$?
    [ ! -e errors ] || cat errors >>output
    cat output
    [ "$status" -eq "$1" ] || fail "status $status, not $1, from: ${*:2}"
}

# Launchers may mix the lines of ranks, or drop the last. A rank that starts with these words writes to `errors` itself.
# shellcheck disable=SC2034
keeping_errors=(sh -c 'exec "$@" 2>>errors' -)

# apart MPI COMMAND... : COMMAND...: a job of two ranks, each with its own command. Open MPI 5.0.7's launcher crashes on
# its own form of such a line.
apart() {
    local word script=rank-0
    rm -f rank-0 rank-1
    for word in exec "${@:2}"; do
        if [ "$word" = : ]; then script=rank-1 word='exec'; fi
        printf '%q ' "$word" >>"$script"
    done
    # shellcheck disable=SC2016
    "$mpirun" "$1" 2 bash -c '. "./rank-${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"'
}

says() { for pattern; do grep -Eq -- "$pattern" output || fail "the output lacks: $pattern"; done; }
never_says() { ! grep -Eq -- "$1" output || fail "the output has: $1"; }
