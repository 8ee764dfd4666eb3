"""Races on Open MPI, in shared memory."""
import json
import subprocess
import unittest

from jobs import JobCase, mpirun, race_program

RANKS = 4
REDUCTIONS = {"allreduce", "reduce", "reduce_scatter", "scan", "exscan"}
# The number of their lengths, as a power of the rank count.
UNEVEN = {"gatherv": 1, "scatterv": 1, "allgatherv": 1, "reduce_scatter": 1, "aggregate": 1, "alltoallv": 2}


def heat(collective, members, candidates):
    """As docs/race.md describes it."""
    made = {"name": f"{collective}-{len(members)}", "seconds": 0, "collective": collective,
            "bytes": 0 if collective == "barrier" else 240, "type": "double" if collective in REDUCTIONS else "byte",
            "op": "sum", "root": 0, "in_place": False, "seed": 1, "shared_bytes": 0, "members": members,
            "candidates": candidates + ["library"] * (collective != "aggregate")}
    if collective in UNEVEN:
        made["lengths"] = [8 * (25 + 7 * i % 11) for i in range(len(members) ** UNEVEN[collective])]
    return made


class OpenMpi(JobCase):
    mpi, launcher = "openmpi", mpirun("openmpi", RANKS)

    def test_the_others_wait_for_a_late_rank(self):
        for row in self.study(algorithms="ring", sizes="8", arrival="late-rank:20ms@2"):
            self.assertEqual((row["status"], row["draws"]), ("ok", 1))
            self.assertGreater(row["mean_s"], 0.02 * (RANKS - 1) / RANKS * 0.9)

    def test_every_collective(self):
        families = {}
        for row in json.loads(self.collsim("list", "--format=json").stdout):
            if not row["algorithm"].startswith("smpi:"):
                families.setdefault(row["collective"], []).append(row["algorithm"])
        heats = [heat(name, members, found[:2]) for name, found in families.items()
                 for members in (list(range(RANKS)), [3, 0, 2])]
        topology = {"format": "coll-topology", "version": 1, "groups": {"g": {}}, "hosts": {"a": "g", "b": "g"}}
        self.write("plan.json", json.dumps({
            "format": "coll-race", "version": 1, "heats": heats, "placement": ["a", "a", "b", "b"], "plugins": [],
            "topology": topology}))
        output = subprocess.run([*self.launcher, race_program(self.mpi), "plan.json"], stdout=subprocess.PIPE,
                                check=True, timeout=200).stdout
        results = [line for line in map(json.loads, output.splitlines()) if line["race"] == "result"]
        self.assertGreaterEqual(len(families), 16)
        self.assertEqual({(line["heat"], line["algorithm"]): (line["status"], line["reason"]) for line in results},
                         {(each["name"], name): ("ok", "") for each in heats for name in each["candidates"]})

    def test_tagged_output(self):
        self.assert_all_right(self.study(launcher=mpirun(self.mpi, RANKS, "--tag-output")))

    def test_plugins(self):
        self.launcher = mpirun(self.mpi, 2)
        self.check_plugins("--timeout=8s", "--out=s")

    def test_wrong_mpi(self):
        said = self.collsim(*self.words(mpi="smpi", launcher=mpirun(self.mpi, 1)), status=1).stderr
        self.assertIn("cannot start a job of smpi", said)


unittest.main()
