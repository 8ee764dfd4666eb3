#!/usr/bin/env python3
"""The export against the real Open MPI: each algorithm that it may name sends what is timed for it and serves awkward
calls, and an exported file makes Open MPI run what it names.

Usage: openmpi.py BUILD_DIR"""
import os
import subprocess
import sys
import tempfile
from collections import Counter, namedtuple
from functools import cache
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SOURCE = Path(__file__).resolve().parents[2]
MACHINE = ["--platform", SOURCE / "platforms/fattree.xml"]
START_LINK, END_LINK = "7", "8"  # events of a Paje trace

Native = namedtuple("Native", "collective name model id fan segment commutes")
Call = namedtuple("Call", "collective bytes root id fan segment commutes")


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, (command, done.stdout, done.stderr)
    return done


def collsim(*arguments):
    return run(BUILD / "bin/collsim", *arguments)


def natives(ranks, size):
    return [Native(*line.split("\t")) for line in run(BUILD / "test/openmpi-natives", ranks, size).stdout.splitlines()]


def monitor(ranks, times, options):
    run("env", "PML=ob1,monitoring", SOURCE / "tools/mpirun", "openmpi", ranks, "--mca", "pml_monitoring_enable", 2,
        "--mca", "pml_monitoring_enable_output", 3, "--mca", "pml_monitoring_filename", "traffic", *options,
        BUILD / "test/openmpi/openmpi-calls", "calls", times)
    traffic = Counter()
    for rank in range(ranks):
        for line in Path(f"traffic.{rank}.prof").read_text().splitlines():
            words = line.split()
            if words[:1] in (["I"], ["E"]) and words[1] != words[2]:  # persistent sends count as the user's, E
                pair = int(words[1]), int(words[2])
                traffic.update({(*pair, "bytes"): int(words[3]), (*pair, "messages"): int(words[5])})
    return traffic


def real_traffic(ranks, calls, options):
    """The messages and bytes from each rank to each other, of all the calls. Monitoring counts a whole job."""
    Path("calls").write_text("".join(" ".join(map(str, call)) + "\n" for call in calls))
    return monitor(ranks, 1, options) - monitor(ranks, 0, options)


@cache
def timed_traffic(ranks, call, model):
    options = ["--sizes", call.bytes] if call.collective != "barrier" else []
    options += ["--root", call.root] if call.collective in ("reduce", "bcast") else []
    options += ["--distribution", "constant"] if call.collective in ("reduce_scatter", "alltoallv") else []
    collsim("run", *MACHINE, "--np", ranks, "--collective", call.collective, *options, "--algorithm", model,
            "--trace", "trace")
    events = [line.split() for line in Path("trace").read_text().splitlines()]
    receivers = {event[6]: int(event[5][1:]) for event in events if event[0] == END_LINK}
    traffic = Counter()
    for event in (event for event in events if event[0] == START_LINK):
        sender, receiver = int(event[5][1:]), receivers[event[6]]
        if sender != receiver:
            traffic.update({(sender, receiver, "messages"): 1, (sender, receiver, "bytes"): int(event[7])})
    return +traffic


def check_traffic(ranks, modelled_calls, options):
    timed = sum((timed_traffic(ranks, call, model) for call, model in modelled_calls), Counter())
    real = real_traffic(ranks, [call for call, _ in modelled_calls], options)
    if real != timed and len(modelled_calls) > 1:  # find the call that differs
        middle = len(modelled_calls) // 2
        check_traffic(ranks, modelled_calls[:middle], options)
        check_traffic(ranks, modelled_calls[middle:], options)
    assert real and real == timed, (ranks, modelled_calls, real - timed, timed - real)
    return real


def check_models(ranks, size, root, only=""):
    chosen = [each for each in natives(ranks, size) if only in each.name]
    check_traffic(ranks, [(Call(each.collective, size, root, *each[3:]), each.model) for each in chosen],
                  ["--mca", "coll_tuned_use_dynamic_rules", 1])
    print(f"{len(chosen)} algorithms on {ranks} ranks send what is timed for them")


def read_rules(path):
    """By collective, its blocks: a rank count, and rules of size, algorithm, fan and segment."""
    numbers = (int(word) for line in Path(path).read_text().splitlines() for word in line.split("#")[0].split())
    rules = {}
    for _ in range(next(numbers)):
        blocks = rules[next(numbers)] = []
        for _ in range(next(numbers)):
            blocks.append((next(numbers), [tuple(next(numbers) for _ in range(4)) for _ in range(next(numbers))]))
    assert next(numbers, None) is None
    return rules


def block_for(blocks, ranks):
    """Versions 4 and 5 take the block before the first that is too large, and 6.0 takes that one or else the last."""
    too_large = next((i for i, (size, _) in enumerate(blocks) if size > ranks), len(blocks))
    old, new = blocks[max(too_large - 1, 0)][1], blocks[min(too_large, len(blocks) - 1)][1]
    assert old == new, (blocks, ranks)
    return old


def check_file(ranks):
    ids = {"allreduce": 2, "barrier": 6, "bcast": 7, "reduce": 11, "reduce_scatter": 12, "scan": 14}
    sizes, studied = [64, 65536], [2, ranks - 1, ranks]
    for collective in [*ids, "gather"]:
        collsim("study", *MACHINE, "--np", ",".join(map(str, studied)) if collective == "allreduce" else ranks,
                "--collective", collective, "--algorithms", "smpi:default", "--out", collective,
                *(["--sizes", ",".join(map(str, sizes))] if collective != "barrier" else []))

    collsim("export", "allreduce", "reduce", "reduce_scatter", "--to", "openmpi", "--out", "any-operator")
    unsafe = {(ids.get(each.collective), int(each.id)) for each in natives(ranks, 64) if each.commutes == "1"}
    named = {(id, rule[1]) for id, blocks in read_rules("any-operator").items() for rule in block_for(blocks, ranks)}
    assert not named & unsafe, named

    notes = collsim("export", *ids, "gather", "--to", "openmpi", "--assume-commutative", "--out", "tuning").stderr
    rules = read_rules("tuning")
    assert "gather is left out" in notes and set(rules) == set(ids.values()), notes
    for count in range(1, 2 * ranks):
        assert any(rule[1] for rule in block_for(rules[ids["allreduce"]], count)) == (count in studied), count

    ruled = []
    for collective, size in ((collective, size) for collective in ids for size in sizes):
        measure = size * ranks if collective == "reduce_scatter" else size
        rule = [rule for rule in block_for(rules[ids[collective]], ranks) if rule[0] <= measure][-1]
        ruled += [(Call(collective, size, 0, 0, 0, 0, 1), each.model) for each in natives(ranks, size)
                  if each.collective == collective and tuple(map(int, each[3:6])) == rule[1:]]
    assert {call.collective for call, _ in ruled} == set(ids), rules
    options = notes.split("use it with: mpirun")[1].splitlines()[0].replace("'", "").split()
    tuned = check_traffic(ranks, ruled, options)
    calls = [call for call, _ in ruled]
    assert tuned != real_traffic(ranks, calls, []), "Open MPI would have run the same without the file"

    # A root in place passes a null send type, which any rule for gather would make Open MPI read.
    Path("calls").write_text("gather 64 1 0 0 0 1\n")
    monitor(ranks, 0, options)


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    check_models(ranks=7, size=8 * 9001, root=3)
    check_models(ranks=4, size=8 * 9001, root=3, only="rank order")  # the root is that tree's top
    check_file(ranks=6)
