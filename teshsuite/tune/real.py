"""Usage: real.py BUILD_DIR MPI NETWORK PLATFORM. Tunes a small real network, and checks groups and answers."""
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import groups

build, mpi, name, platform = sys.argv[1:]
collsim = f"{build}/bin/collsim"
network = Path(groups.__file__).with_name("network")
description = network.with_name(f"{name}.net")
rows = [words for words in map(str.split, description.read_text().splitlines()) if words and words[0] != "#"]
ranks = [words[1] for words in rows if words[0] == "host" for _ in range(int((words + ["1"])[4]))]
launcher = [{"openmpi": "mpirun.openmpi", "mpich": "mpiexec.mpich"}[mpi], "-n", str(len(ranks))]
SIZE = "131072"


def on_network(*command):
    done = subprocess.run([network, description, *command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


with tempfile.TemporaryDirectory() as folder:
    printed = on_network(collsim, "tune", "--collective", "allreduce", "--sizes", SIZE, "--time", "15s",
                         "--platform", platform, "--out", folder, "--", *launcher)
    print(printed)
    found = groups.parts_of_topology(groups.topology(collsim, os.path.join(folder, "platform.xml")))
    truth = groups.parts({words[1]: words[2] for words in rows if words[2] != "-"}, set(ranks))
    assert found == truth, f"found {found}, but built {truth}"
    rule = next(line.split()[-1] for line in printed.splitlines() if line.startswith("allreduce"))
    line = shlex.split(printed.splitlines()[-1])[:-1]
    # MPICH over UCX may hang in MPI_Finalize, after the drop-in has spoken. The network ends all that runs on it.
    until_spoken = '"$@" >"$0" 2>&1 & timeout 20 sh -c "until grep -q ^libcoll: $0; do sleep 0.1; done"; cat "$0"'
    said = on_network("sh", "-c", until_spoken, f"{folder}/said", *line, "COLL_VERBOSE=1",
                      f"{build}/test/{mpi}/timed-calls", "allreduce", "1", SIZE)
    assert "wrong answer" not in said, said
    assert rule in said, f"the table has {rule}, but the drop-in says: {said}"
