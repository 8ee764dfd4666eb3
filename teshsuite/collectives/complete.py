#!/usr/bin/env python3
"""Every collective that MPI has gets all of a study: rivals, a plug-in, a report, exports and an example program.

Usage: complete.py BUILD_DIR [COLLECTIVE...]"""
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SOURCE = Path(__file__).resolve().parents[2]
MACHINE = ["--platform", SOURCE / "platforms/fattree.xml", "--per-host", 3]
RANKS = 7
HEADER = (SOURCE / "coll/include/coll/coll.h").read_text()


def collsim(*arguments, status=0):
    done = subprocess.run([BUILD / "bin/collsim", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == status, (arguments, done.stdout, done.stderr)
    return done.stdout + (done.stderr if status else "")


def study(collective, *options):
    return json.loads(collsim("study", *MACHINE, "--collective", collective, "--format", "json", *options))


def write_plugins(collective):
    """One that hands the call to MPI, and one that does nothing. They take what libcoll's call takes."""
    parameters = re.search(rf"int coll_{collective}\([^,]*,[^,)]*,?([^)]*)\)", HEADER)[1].split(",")
    parameters = [each for each in parameters if each] + ["MPI_Comm comm"]
    arguments = ", ".join(re.findall(r"\w+", each)[-1] for each in parameters)
    for name, result in (("relay", f"MPI_{collective.capitalize()}({arguments})"), ("idle", "MPI_SUCCESS")):
        Path(f"{name}.c").write_text(f"#include <mpi.h>\nint {name}({', '.join(parameters)}) {{ return {result}; }}\n")


def check_study(collective, sizes, uneven):
    write_plugins(collective)
    rows = study(collective, "--np", RANKS, *sizes, *uneven, "--plugin", "relay.c", "--plugin", "idle.c",
                 "--out", collective)
    named = {row["algorithm"]: row for row in rows}
    assert named["plugin:idle"]["status"] == "wrong" and named["plugin:relay"]["checked"] == "data", rows
    right = [row for row in rows if row["status"] == "ok" and row["checked"] in ("data", "proof")]
    assert any(row["algorithm"].startswith("smpi:") for row in right), rows
    own = next(row["algorithm"] for row in right if not row["algorithm"].startswith(("smpi:", "plugin:")))
    assert ": ok in" in collsim("exec", *MACHINE, "-n", RANKS, BUILD / "coll/programs" / collective, own, *sizes[1:])

    collsim("report", collective)
    assert right[0]["algorithm"].split(":")[0] in Path(collective, "report.html").read_text()
    table = json.loads(collsim("export", collective, "--to", "coll"))["tables"][0]
    assert table["collective"] == collective and any(rule["algorithm"] != "library" for rule in table["sizes"]), table


def check_smpi_choices(collective, sizes, uneven):
    """Those that the page lists hold the export's choice, and are right on awkward calls."""
    listed = re.search(rf"^\| {collective} \| (`.*`\*?) \|$", (SOURCE / "docs/export.md").read_text(), re.M)
    if not listed:
        assert "SMPI has only one" in collsim("export", collective, "--to", "smpi", status=2)
        return
    choices = re.findall(r"`(\w+)`(\*?)", listed[1])
    any_operator = [name for name, starred in choices if not starred]
    assert collsim("export", collective, "--to", "smpi").strip().split(":")[1] in any_operator
    variants = [([name for name, _ in choices], [])]
    if collective not in ("barrier", "bcast"):
        variants.append((any_operator, ["--in-place", *(["--op", "noncommutative"] * ("reduce" in collective))]))
    for names, options in variants:
        rows = study(collective, "--np", f"1,{RANKS}", *(["--sizes", "0,8,70008"] if sizes else []), *uneven, *options,
                     "--algorithms", ",".join("smpi:" + name for name in names))
        assert rows and all(row["status"] == "ok" for row in rows), [row for row in rows if row["status"] != "ok"]


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    offered = {row["collective"] for row in json.loads(collsim("list", "--format", "json"))}
    for each in sys.argv[2:] or sorted(offered - {"aggregate"}):
        size = ["--sizes", 64] if each != "barrier" else []
        distribution = ["--distribution", "normal:100%"] if each.endswith("v") or each == "reduce_scatter" else []
        check_study(each, size, distribution)
        check_smpi_choices(each, size, distribution)
        print(each, "is complete", flush=True)
