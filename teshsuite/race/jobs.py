"""What the tests of studies on a real machine share."""
import json
import os
import pathlib

from harness import COLLSIM, SOURCE, Case

SIMULATED = [COLLSIM, "exec", "--platform", "m.xml", "--per-host", "2", "-n", "4"]
STAR = SOURCE / "examples/star_allreduce.c"
FAULTY = [SOURCE / "teshsuite" / name for name in ("plugin/forgetful.c", "race/crashes.c", "plugin/stuck.c")]


def mpirun(mpi, ranks, *options):
    return [str(SOURCE / "tools/mpirun"), mpi, str(ranks), *options]


def race_program(mpi):
    return pathlib.Path(COLLSIM).with_name(f"coll-race-{mpi}")


def verdicts(rows):
    return {(row["algorithm"], row["bytes"]): row["status"] for row in rows}


class JobCase(Case):
    mpi, launcher = "smpi", SIMULATED

    def words(self, *more, launcher=None, **changes):
        options = {"hostfile": None, "np": None, "algorithms": "ring,recursive_doubling", "mpi": self.mpi, **changes}
        return super().words(*more, "--", *(launcher or self.launcher), **options)

    def processes(self):
        """The commands of all others that work in this test's directory."""
        found = []
        for process in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                if int(process.name) != os.getpid() and (process / "cwd").readlink() == self.here:
                    found.append((process / "cmdline").read_text())
            except OSError:
                continue
        return found

    def assert_all_right(self, rows, sizes=(8, 1024)):
        self.assertEqual(verdicts(rows), {(name, size): "ok" for name in ("library", "ring", "recursive_doubling")
                                          for size in sizes})
        self.assertTrue(all(row["time_s"] > 0 and row["checked"] == "data" for row in rows), json.dumps(rows))

    def check_plugins(self, *more):
        found = verdicts(self.study(*(f"--plugin={path}" for path in (STAR, *FAULTY)), *more, sizes="1KiB"))
        self.assertEqual({name: status for (name, _), status in found.items()},
                         {"library": "ok", "ring": "ok", "recursive_doubling": "ok", "plugin:star_allreduce": "ok",
                          "plugin:forgetful": "wrong", "plugin:crashes": "crash", "plugin:stuck": "deadlock"})
        self.assertEqual(self.processes(), [])
