#!/usr/bin/env python3
"""The shortcuts that keep built-ins with p² messages quick: twins have the time that they would get by running, and a
flood of messages is played, or where it cannot be is given up by its count.

Usage: shortcuts.py BUILD_DIR"""
import json
import math
import resource
import subprocess
import sys
from pathlib import Path

COLLSIM = Path(sys.argv[1]).resolve() / "bin/collsim"
PLATFORM = Path(__file__).resolve().parents[2] / "platforms/fattree.xml"


def study(collective, ranks, sizes, algorithms, *options):
    command = [COLLSIM, "study", "--platform", PLATFORM, "--per-host", "4", "--collective", collective, "--np", ranks,
               "--sizes", sizes, "--algorithms", algorithms, "--format", "json", *options]
    rows = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    return {(row["ranks"], row["bytes"], row["algorithm"]): row for row in rows}


TWINS = ["default", "ompi", "mpich", "mvapich2", "ring", "bruck"]
for collective, names in (("alltoall", [*TWINS, "mvapich2_scatter_dest"]), ("alltoallv", TWINS)):
    points = collective, "4,5,18", "255,256,2048,2049,32767,32768"
    named = study(*points, ",".join(f"smpi:{name}" for name in names))
    globbed = study(*points, ",".join(f"smp?:{name}" for name in names))  # a glob allows shortcuts
    assert named.keys() == globbed.keys()
    for key, row in globbed.items():
        assert row["status"] in ("pruned", named[key]["status"]), (row, named[key])
        assert row["status"] != "ok" or math.isclose(row["time_s"], named[key]["time_s"], rel_tol=0.003), row

# Open MPI's choice here is to post all blocks at once. Sends to one rank from all others are no such flood.
(flood,) = study("alltoall", "200", "4096", "smpi:omp?").values()
assert (flood["status"], flood["timed_by"], flood["checked"]) == ("ok", "player", "proof"), flood
(flood,) = study("alltoall", "128", "4096", "smpi:pair_rm?", "--timeout", "5").values()
assert flood["status"] == "timeout" and "simultaneous" in flood["reason"], flood
assert all(row["status"] == "ok" for row in study("gather", "200", "4096", "smpi:?efault").values())

# MPICH's choice here receives into derived types. Unpacking them is no arithmetic, in SMPI or in the player.
point = "reduce_scatter", "29", "14168"
played, named = (study(*point, names)[29, 14168, "smpi:mpich"] for names in ("smpi:mpic?,smpi:omp?", "smpi:mpich"))
assert played["timed_by"] == "player"
assert math.isclose(played["time_s"], named["time_s"], rel_tol=0.003), (played, named)

# Real scratch would take 2 GiB here, in the built-ins that are only timed.
rows = study("reduce_scatter", "16", "4MiB", "smpi:*", "--memory", "256MiB")
assert rows[16, 4 << 20, "smpi:ompi"]["status"] == "ok", rows
assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 512 << 10
