"""Usage: srun.py BUILD_DIR MPI... Tunes through srun on a real Slurm, and runs the line that it prints."""
import os
import shlex
import subprocess
import sys
import tempfile

import cluster

build, *mpis = sys.argv[1:]
PROCESS_MANAGERS = {"openmpi": "pmix", "mpich": "pmi2"}

with cluster.running(), tempfile.TemporaryDirectory() as folder:
    offered = subprocess.run(["srun", "--mpi=list"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    usable = [mpi for mpi in mpis if PROCESS_MANAGERS.get(mpi) in offered.split()]
    if not usable:
        cluster.skip("this Slurm can start none of the MPI libraries")
    for mpi in usable:
        printed = subprocess.run([f"{build}/bin/collsim", "tune", "--collective", "allreduce", "--sizes", "64KiB",
                                  "--time", "10s", "--mpi", mpi, "--out", f"{folder}/{mpi}", "--",
                                  "srun", f"--mpi={PROCESS_MANAGERS[mpi]}", "--label", "-n", "2"],
                                 check=True, stdout=subprocess.PIPE, text=True).stdout
        assert "2 ranks on 1 host, as measured" in printed, printed
        line = shlex.split(printed.splitlines()[-1])[:-1]
        said = subprocess.run([*line, f"{build}/test/{mpi}/timed-calls", "allreduce", "1", "65536"], check=True,
                              env={**os.environ, "COLL_VERBOSE": "1"}, stderr=subprocess.PIPE, text=True).stderr
        assert "allreduce on 2 ranks" in said, said
