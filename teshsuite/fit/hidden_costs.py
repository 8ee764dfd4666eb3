#!/usr/bin/env python3
"""Fitted to times that were simulated with hidden costs, a platform gets those costs. Usage: BUILD_DIR [SEED...]"""
import csv
import random
import sys

from fitting import FITTED, errors, fit, pairs, setting, table, write
from harness import collsim, write_platform

SIZES = [4 ** power for power in range(1, 11)]
SHAPES = ['radical="0-15"', 'radical="0-15" topology="TORUS" topo_parameters="4,4"',
          'radical="0-15" topology="FAT_TREE" topo_parameters="2;4,4;1,2;1,1"']
CALLS = {"allreduce": "recursive_doubling,ring", "gather": "linear,binomial"}
SHORT, LONG = 64, 1 << 24


def draw(dice, least, most):
    return least * (most / least) ** dice.random()


def times(platform, ranks, sizes, *options):
    found = {}
    for collective, algorithms in CALLS.items():
        text = collsim("study", "--platform", platform, "--np", ranks, "--collective", collective, "--algorithms",
                       algorithms, "--sizes", ",".join(map(str, sizes)), "--format", "csv", *options)
        for row in csv.DictReader(text.splitlines()):
            found[collective, ranks, int(row["bytes"]), row["algorithm"]] = float(row["time_s"])
    return found


def write_times(found):
    rows = "".join(",".join(map(str, (*call, time))) + "\n" for call, time in found.items())
    return write("times.csv", "collective,ranks,bytes,algorithm,time_s\n" + rows)


def check_costs(seed, wanted, tolerance):
    for (key, size), value in wanted.items():
        assert abs(setting(key, size) / value - 1) < tolerance, (seed, key, size, value, FITTED.read_text())


def from_collectives(seed):
    """One time is ten times too long, and all have 1% of noise."""
    dice = random.Random(seed)
    shape = SHAPES[seed % len(SHAPES)]
    overhead, latency, rate = draw(dice, 5e-7, 3e-6), draw(dice, 1, 4), draw(dice, 3, 10)
    cached = draw(dice, 2e9, 8e9)
    hidden = write("hidden.xml", write_platform(
        {"smpi/lat-factor": f"0:{latency}", "smpi/bw-factor": f"0:{rate}", "smpi/ois": f"0:{overhead}:0",
         "smpi/or": f"0:{overhead}:0"}, {"collsim/reduce-rate": f"0:{cached}Bps;3MiB:{cached / 3}Bps"},
        shape=shape).read_text())
    exact = times(hidden, 8, [8 ** power for power in range(2, 10)])
    measured = {call: time * dice.gauss(1, 0.01) for call, time in exact.items()}
    measured[dice.choice(sorted(measured))] *= 10
    fit(write_platform({}, shape=shape), "--to", write_times(measured))
    check_costs(seed, {("smpi/bw-factor", LONG): rate, ("collsim/reduce-rate", 1 << 18): cached,
                       ("collsim/reduce-rate", LONG): cached / 3, ("smpi/or", SHORT): overhead}, 0.15)
    check_costs(seed, {("smpi/lat-factor", SHORT): latency}, 0.35)
    unseen = [1024, 1 << 17, 1 << 25]
    median, worst = errors(times(FITTED, 16, unseen), times(hidden, 16, unseen))
    assert median < 0.04 and worst < 0.2, (seed, median, worst)


def from_pairs(seed):
    """Benchmarks inside a host and between two, on a machine with a rendezvous."""
    dice = random.Random(seed)
    overhead, latency, rate = draw(dice, 2e-7, 6e-7), draw(dice, 0.5, 2), draw(dice, 3, 10)
    local, local_latency, copy = draw(dice, 6e-8, 1.2e-7), draw(dice, 1.5, 3), draw(dice, 0.5, 2)
    memory, rendezvous = draw(dice, 1.5e10, 3e10), 2 * dice.choice(SIZES[5:7])
    hidden = write("hidden.xml", write_platform(
        {"smpi/lat-factor": f"0:{latency};{rendezvous}:{6 * latency}", "smpi/bw-factor": f"0:{rate}",
         "smpi/ois": f"0:{overhead}:0", "smpi/or": f"0:{overhead}:0", "smpi/send-is-detached-thresh": rendezvous},
        {"collsim/local-send": f"0:{local}:0", "collsim/local-receive": f"0:{local}:0", "collsim/memory-rate": memory,
         "collsim/local-lat-factor": f"0:{local_latency}", "collsim/local-bw-factor": f"0:{copy}"}).read_text())
    runs = {"--to-between": [("latency", SIZES, 1, 2), ("stream", SIZES[:-1], 1, 2)],
            "--to-inside": [("latency", SIZES, 2, 2), ("stream", SIZES[:-2], 8, 8)]}
    texts = {option: [pairs(hidden, *run) for run in runs[option]] for option in runs}
    fit(write_platform({}), *(f"{option}={write(option[2:], ''.join(texts[option]))}" for option in runs))
    check_costs(seed, {("smpi/bw-factor", LONG): rate, ("smpi/lat-factor", SHORT): latency,
                       ("smpi/lat-factor", LONG): 6 * latency, ("smpi/send-is-detached-thresh", 1): rendezvous,
                       ("collsim/local-bw-factor", LONG): copy, ("collsim/memory-rate", 1): memory}, 0.15)
    # A stream shows only the dearer of a send and a receive.
    for keys, value in (("smpi/ois", "smpi/or"), overhead), (("collsim/local-send", "collsim/local-receive"), local):
        assert abs(max(map(setting, keys)) / value - 1) < 0.1, (seed, keys, value, FITTED.read_text())
    for option in runs:
        for run, text in zip(runs[option], texts[option]):
            assert errors(table(pairs(FITTED, *run)), table(text))[1] < 0.08, (seed, option, run)


def from_full_hosts(seed):
    """Collectives alone, with eight ranks on each host."""
    dice = random.Random(seed)
    rate, copy, memory = draw(dice, 3, 10), draw(dice, 0.3, 0.6), draw(dice, 1.5e10, 3e10)
    hidden = write("hidden.xml", write_platform(
        {"smpi/lat-factor": "0:2", "smpi/bw-factor": f"0:{rate}"},
        {"collsim/local-bw-factor": f"0:{copy}", "collsim/memory-rate": memory}).read_text())
    sizes = [32 ** power for power in range(1, 6)]
    measured = times(hidden, "8", sizes, "--per-host", 8) | times(hidden, "16", sizes, "--per-host", 8)
    fit(write_platform({}), "--per-host", 8, "--to", write_times(measured))
    check_costs(seed, {("smpi/bw-factor", LONG): rate, ("collsim/local-bw-factor", LONG): copy,
                       ("collsim/memory-rate", 1): memory}, 0.15)


for each in map(int, sys.argv[2:] or [1]):
    from_collectives(each)
    from_pairs(each)
    from_full_hosts(each)
