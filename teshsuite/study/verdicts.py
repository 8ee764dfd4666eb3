#!/usr/bin/env python3
"""A shortcut never changes a verdict: default studies against exhaustive ones, of every collective, on seeded machines.

Usage: verdicts.py BUILD_DIR [SEEDS]"""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

COLLSIM = Path(sys.argv[1]).resolve() / "bin/collsim"
SEEDS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 10)
PAST_CHEAP_DATA = 9 << 20  # of all ranks together; above 8 MiB, only the best is checked


def collsim(*arguments):
    return subprocess.run([COLLSIM, *map(str, arguments)], capture_output=True, text=True)


def verdicts(study):
    done = collsim("study", "--format", "json", *study)
    assert done.returncode == 0, (study, done.stderr)
    return {(row["bytes"], row["algorithm"]): row for row in json.loads(done.stdout)}


def compare(study):
    """Gives the statuses that the exhaustive study had."""
    quick, full = verdicts(study), verdicts([*study, "--exhaustive"])
    assert quick.keys() == full.keys(), study
    for key, row in quick.items():
        truth = full[key]["status"]
        assert truth != "ok" or full[key]["time_s"] >= (row["floor_s"] or 0), (study, full[key])
        only_timed = row["status"] == "ok" and row["checked"] == "no"
        assert row["status"] in (truth, "pruned") or (only_timed and truth == "wrong"), (study, row, full[key])
    return {row["status"] for row in full.values()}


def accepted(study, options):
    """Those of the options that the collective has."""
    trial = ["study", *study, "--algorithms", "no such algorithm"]
    return [word for option in options if "leave out" not in collsim(*trial, *option).stderr for word in option]


def random_study(rng, collective, folder):
    platform, hostfile = folder / "machine.xml", folder / "machine.hosts"
    hosts = rng.randint(2, 4)
    collsim("platform", "generate", rng.choice(["crossbar", "backbone"]), "--hosts", hosts, "-o", platform,
            "--hostfile", hostfile)
    names = [line.split(":")[0] for line in hostfile.read_text().split()]
    each = rng.randint(1, 4)
    ranks = [name for name in names for _ in range(each if rng.random() < 0.6 else rng.randint(1, 5))]
    if rng.random() < 0.3:
        rng.shuffle(ranks)
    hostfile.write_text("\n".join(ranks) + "\n")
    study = ["--platform", platform, "--hostfile", hostfile, "--np", len(ranks), "--collective", collective]
    sizes = [8 * rng.randint(1, 8), 8 * rng.randint(100, 3000)]
    if rng.random() < 0.2:
        sizes.append(PAST_CHEAP_DATA // len(ranks) // 8 * 8)
    study += accepted(study, [["--sizes", ",".join(map(str, sizes))]])
    return study + accepted(study, [["--root", rng.randrange(len(ranks))]] + [["--in-place"]] * (rng.random() < 0.2))


with tempfile.TemporaryDirectory() as scratch:
    here = Path(scratch)
    # Intel MPI's broadcast leaves a message behind while SMPI builds its communicators, and the gather then hangs.
    collsim("platform", "generate", "crossbar", "--hosts", 2, "-o", here / "two.xml")
    seen = compare(["--platform", here / "two.xml", "--per-host", 9, "--np", 10, "--collective", "gather", "--root", 3,
                    "--sizes", 1000])
    assert "deadlock" in seen
    listed = json.loads(collsim("list", "--format", "json").stdout)
    collectives = sorted({row["collective"] for row in listed if row["algorithm"] == "smpi:mpich"})
    for seed in SEEDS:
        seen |= compare(random_study(random.Random(seed), collectives[seed % len(collectives)], here))
    assert seen >= {"ok", "wrong", "crash"}, seen
