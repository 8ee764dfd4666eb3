#!/usr/bin/env python3
"""The search finds what a user would find by trying settings. Usage: search.py BUILD_DIR"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

COLLSIM = Path(sys.argv[1]).resolve() / "bin/collsim"
ROOT = Path(__file__).resolve().parents[2]
TOLERANCE = 1.03


def best_time(point, algorithms):
    command = [COLLSIM, "study", *map(str, point), "--algorithms", ",".join(algorithms), "--format", "json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)[0]["time_s"]


def finds_no_worse(point, family, settings):
    """Gives the best time of the settings."""
    tried = best_time(point, [f"{family}:{each}" for each in settings])
    found = best_time(point, [f"{family}*"])
    assert found <= TOLERANCE * tried, (point, family, found, tried)
    return tried


# A tree whose shape depends on the size, in a long pipeline, on links that favour some lengths.
wan = ["--platform", ROOT / "platforms/wan.xml", "--hostfile", ROOT / "hostfiles/wan.hosts", "--np", 16]
finds_no_worse([*wan, "--collective", "allreduce", "--sizes", "3MiB"], "fitted_tree",
               [f"segments={count}:in_flight=16" for count in (24, 96, 384)])

# One host has more ranks than the others, and its link must not carry more.
with tempfile.NamedTemporaryFile("w") as hostfile:
    print("n0:4", *(f"n{i}" for i in range(1, 8)), sep="\n", file=hostfile, flush=True)
    uneven = ["--platform", ROOT / "platforms/crossbar.xml", "--hostfile", hostfile.name, "--np", 11,
              "--collective", "allreduce", "--sizes", "2MiB"]
    even_shares = finds_no_worse(uneven, "mixed", ["plan=s4-s8:segments=8:ahead=1:in_flight=16:owners=1"])
    assert best_time(uneven, ["mixed:plan=s4-s8:segments=8:ahead=1:in_flight=16"]) > 1.2 * even_shares
