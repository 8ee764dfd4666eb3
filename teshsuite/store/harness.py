"""What the tests of study directories, Slurm and reports share."""
import json
import os
import pathlib
import subprocess
import tempfile
import time
import unittest

COLLSIM = os.environ["COLLSIM"]
SOURCE = pathlib.Path(__file__).resolve().parents[2]
FIXTURE = SOURCE / "teshsuite/store/format-1"

# Markup, shell, gnuplot, printf and Slurm would each act on some part of it. If run, it leaves a file named "ran".
AWKWARD = "é '\" <img src=x onerror=y> &amp; `touch ran` $(touch ran) @GPVAL_PWD %s %j {a^b}"

CLUSTER = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-7" speed="1Gf" bw="1GBps" lat="1us"
           loopback_bw="10GBps" loopback_lat="100ns"/>
</platform>
"""


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)


class Case(unittest.TestCase):
    """Runs in an empty directory with m.xml and m.hosts."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.here = pathlib.Path(folder.name)
        os.chdir(self.here)
        self.write("m.xml", CLUSTER)
        self.write("m.hosts", "".join(f"n{i}:2\n" for i in range(8)))

    def write(self, name, text):
        (self.here / name).parent.mkdir(parents=True, exist_ok=True)
        (self.here / name).write_text(text)

    def words(self, *more, **changes):
        """The command of a small study. An option set to None is left out."""
        options = {"platform": "m.xml", "hostfile": "m.hosts", "collective": "allreduce", "np": "4", "sizes": "8,1KiB",
                   "algorithms": "ring,recursive_doubling,smpi:rdb,smpi:mpich", "format": "json", **changes}
        return ["study", *(f"--{key.replace('_', '-')}={value}" for key, value in options.items() if value is not None),
                *more]

    def collsim(self, *words, status=0, **how):
        done = subprocess.run([COLLSIM, *map(str, words)], capture_output=True, text=True, timeout=300, **how)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def study(self, *more, **changes):
        return json.loads(self.collsim(*self.words(*more, **changes)).stdout)

    def refused(self, words, cause):
        self.assertIn(cause, self.collsim(*words, status=2).stderr)

    def files(self, folder):
        """Each file's content, and a stamp that changes when it is written again."""
        return {str(path.relative_to(self.here / folder)): (path.read_bytes(), path.stat().st_mtime_ns)
                for path in (self.here / folder).rglob("*") if path.is_file()}
