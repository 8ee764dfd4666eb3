#!/usr/bin/env python3
"""What must hold of any study, on seeded random machines. Usage: properties.py BUILD_DIR [SEEDS]"""
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SEEDS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 6)
KINDS = ["crossbar", "backbone", "cabinets", "fattree", "torus", "dragonfly"]
NS = 1e-9


def output(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True,
                          **options).stdout


def collsim(*arguments):
    return output(BUILD / "bin/collsim", *arguments)


def make_machine(rng, seed, folder):
    platform, hosts = folder / "machine.xml", folder / "machine.hosts"
    collsim("platform", "generate", KINDS[seed % len(KINDS)], "--hosts", 16, "-o", platform, "--hostfile", hosts,
            "--bandwidth", f"{rng.choice([125, 1250, 12500])}MBps", "--latency", f"{rng.choice([200, 2000, 50000])}ns")
    text = platform.read_text()
    if rng.random() < 0.4:  # SimGrid's default model: stepped factors and no cost per message
        text = re.sub(r"<config.*</config>", "", text, flags=re.S)
    elif rng.random() < 0.5:
        text = text.replace("</config>", '<prop id="smpi/async-small-thresh" value="4096"/></config>')
    platform.write_text(text)
    names = [line.split(":")[0] for line in hosts.read_text().split()]
    ranks = rng.choices(rng.sample(names, rng.randint(2, 9)), k=rng.randint(5, 14))
    hosts.write_text("\n".join(sorted(ranks) if rng.random() < 0.5 else ranks) + "\n")
    return platform, hosts, len(ranks)


def fastest(rows, builtin):
    return next(row for row in rows if row["status"] == "ok" and row["algorithm"].startswith("smpi:") == builtin)


def check_pruning(pruned, full):
    exact = {row["algorithm"]: row for row in full}
    assert set(exact) == {row["algorithm"] for row in pruned}
    for builtin in (False, True):
        best, truth = fastest(pruned, builtin), fastest(full, builtin)
        assert best["checked"] in ("data", "proof"), best
        assert abs(best["time_s"] - truth["time_s"]) <= 2e-4 * truth["time_s"] + NS, (best, truth)
        assert builtin or best["algorithm"] == truth["algorithm"], (best, truth)
    for row in pruned:
        truth = exact[row["algorithm"]]
        if row["status"] == "pruned" and truth["status"] == "ok":
            assert row["bound_s"] <= truth["time_s"] + NS, (row, truth)
    for row in full:
        assert row["algorithm"].startswith("smpi:") or row["status"] in ("ok", "unsupported"), row
        if row["status"] == "ok":
            assert row["time_s"] >= (row["floor_s"] or 0), row


def stock_time(place, ranks, *arguments, **options):
    text = output("smpirun", "-platform", place[0], "-hostfile", place[1], "-np", ranks, "--log=root.thres:critical",
                  "--cfg=smpi/simulate-computation:no", *arguments, cwd=place[0].parent, **options)
    return float(re.search(r"ok(?: in)? ([0-9.]+)", text)[1])


def check_reproduced(place, ranks, common, rows):
    own, builtin = fastest(rows, False), fastest(rows, True)
    collective, size = own["collective"], own["bytes"]
    again = json.loads(collsim("run", *common, "--sizes", size, "--algorithm", own["algorithm"]))[0]
    assert (again["status"], again["checked"], again["time_s"]) == ("ok", "data", own["time_s"]), (again, own)
    if "stock" not in common:
        return
    topology = place[0].with_suffix(".json")
    collsim("platform", "topology", "--model", "stock", place[0], "-o", topology)
    program = stock_time(place, ranks, BUILD / "coll/programs" / collective, own["algorithm"], size,
                         env=os.environ | {"COLL_TOPOLOGY": str(topology)})
    assert abs(program - own["time_s"]) <= 2 * NS, (program, own)
    name = builtin["algorithm"].removeprefix("smpi:")
    setting = "coll-selector" if name in ("mpich", "ompi", "mvapich2", "impi") else collective
    probe = stock_time(place, ranks, f"--cfg=smpi/{setting}:{name}", BUILD / "test/probe", collective, size)
    assert abs(probe - builtin["time_s"]) <= 2 * NS, (probe, builtin)


def check_seed(seed, folder):
    rng = random.Random(seed)
    platform, hosts, ranks = make_machine(rng, seed, folder)
    for collective, model in zip(("allreduce", "gather"), rng.sample(["default", "stock"], 2)):
        common = ["--platform", platform, "--hostfile", hosts, "--np", ranks, "--collective", collective,
                  "--model", model, "--format", "json"]
        sizes = [8 * rng.randint(1, 200), 8 * rng.randint(200, 150000)]
        study = ["study", *common, "--sizes", ",".join(map(str, sizes))]
        print(*study, flush=True)
        pruned, full = json.loads(collsim(*study, "--jobs", 3)), json.loads(collsim(*study, "--exhaustive"))
        assert any(row["status"] == "pruned" for row in pruned)
        alone = json.loads(collsim("study", *common, "--sizes", sizes[0], "--jobs", 1))
        assert alone == [row for row in pruned if row["bytes"] == sizes[0]]
        for size in sizes:
            check_pruning(*([row for row in rows if row["bytes"] == size] for rows in (pruned, full)))
        check_reproduced((platform, hosts), ranks, common, [row for row in full if row["bytes"] == sizes[seed % 2]])


def check_bounds_of_builtins(per_host):
    """With enough ranks and sizes that SMPI changes the algorithms inside those that are bounded beforehand."""
    study = ["study", "--platform", Path(__file__).resolve().parents[2] / "platforms/fattree.xml", "--np", 32,
             "--per-host", per_host,
             "--collective", "allreduce", "--sizes", "8,4KiB,24KiB,72KiB", "--format", "json",
             "--algorithms", "smpi:rdb,smpi:rab?,smpi:l?,smpi:ompi_*,smpi:smp_rsa?,smpi:smp_rsag_l?"]
    pruned, full = json.loads(collsim(*study)), json.loads(collsim(*study, "--exhaustive"))
    exact = {(row["algorithm"], row["bytes"]): row["time_s"] for row in full}
    bounded = [row for row in pruned if "its messages" in row["reason"]]
    assert len({row["algorithm"] for row in bounded}) == 6
    for row in bounded:
        assert row["bound_s"] <= exact[row["algorithm"], row["bytes"]], row


for crowding in (1, 2, 3):
    check_bounds_of_builtins(crowding)
for each in SEEDS:
    with tempfile.TemporaryDirectory() as scratch:
        check_seed(each, Path(scratch))
