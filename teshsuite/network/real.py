#!/usr/bin/env python3
"""Usage: real.py BUILD_DIR MPI DESCRIPTION PLATFORM.

Measures a real network, and checks its groups and placement, not times. Leaves its platform for tune/real.py.
"""
import subprocess
import sys
import tempfile
from pathlib import Path

import groups

build, mpi, description, platform = sys.argv[1:]
collsim = f"{build}/bin/collsim"
rows = [words for words in map(str.split, Path(description).read_text().splitlines()) if words and words[0] != "#"]
ranks = [words[1] for words in rows if words[0] == "host" for _ in range(int((words + ["1"])[4]))]
launcher = [{"openmpi": "mpirun.openmpi", "mpich": "mpiexec.mpich"}[mpi], "-n", str(len(ranks))]

Path(platform).unlink(missing_ok=True)
with tempfile.TemporaryDirectory() as folder:
    measured, hostfile = f"{folder}/network.json", f"{folder}/hosts"
    status = subprocess.run([Path(__file__).with_name("network"), description, collsim, "measure", "-o", measured, "--",
                             *launcher], stdin=subprocess.DEVNULL).returncode
    if status:
        sys.exit(status)
    subprocess.run([collsim, "platform", "import", measured, "-o", platform, "--hostfile", hostfile], check=True)
    assert Path(hostfile).read_text().split() == ranks
    found = groups.parts_of_topology(groups.topology(collsim, platform))
    truth = groups.parts({words[1]: words[2] for words in rows if words[2] != "-"}, set(ranks))
    assert truth and found == truth, f"found {found}, but built {truth}"
