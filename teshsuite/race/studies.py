"""`study -- LAUNCHER` on a simulated job, whose times are exact."""
import html
import json
import re
import shlex
import unittest

from harness import AWKWARD, Case
from jobs import SIMULATED, STAR, JobCase, verdicts


class Studies(JobCase):
    def simulation(self, *more, **changes):
        return Case.words(self, *more, **changes)

    def test_times_are_the_machines(self):
        """The job's links are ten times as slow as those of the platform that the study is given."""
        self.write("fast.xml", (self.here / "m.xml").read_text().replace('bw="1GBps"', 'bw="10GBps"'))
        point = {"algorithms": "ring", "sizes": "1MiB", "np": "3,4"}
        measured = {row["ranks"]: row["time_s"] for row in self.study(platform="fast.xml", **point)
                    if row["algorithm"] == "ring"}
        for row in json.loads(self.collsim(*self.simulation(**point)).stdout):
            self.assertAlmostEqual(measured[row["ranks"]] / row["time_s"], 1, delta=0.05)

    def test_late_ranks(self):
        point = {"algorithms": "ring", "sizes": "1MiB", "arrival": "late-host:3ms"}
        measured = next(row for row in self.study(**point) if row["algorithm"] == "ring")
        simulated = json.loads(self.collsim(*self.simulation(**point)).stdout)[0]
        for key in ("draws", "time_s", "mean_s", "worst_s"):
            self.assertAlmostEqual(measured[key] / simulated[key], 1, delta=0.05, msg=key)

    def test_table(self):
        table = self.collsim(*self.words(format=None, algorithms="library,ring", mpi=None)).stdout
        self.assertIn("allreduce on 4 ranks, in measured time", table)
        self.assertRegex(table, r"size +library +slower")
        self.assertNotRegex(table, "simulated|Model")

    def test_plugins(self):
        self.check_plugins()

    def test_a_platform_is_measured_once(self):
        rows = self.study("--out=s", platform=None, algorithms=None, sizes="8")
        self.assertGreater(len(rows), 3)
        before = self.files("s")
        more = self.study("--out=s", platform=None, algorithms=None)
        self.assertEqual([row for row in more if row["bytes"] == 8], rows)
        self.assertLessEqual(before.items(), self.files("s").items())
        self.refused(self.words("--out=s", algorithms=None), "made with no --platform")

    def test_hosts_by_other_names(self):
        self.write("other.xml", (self.here / "m.xml").read_text().replace('prefix="n"', 'prefix="x"'))
        self.assert_all_right(self.study("--out=s", platform="other.xml"))
        self.assertEqual((self.here / "s/inputs/hostfile/job.hosts").read_text().split(), ["x0", "x0", "x1", "x1"])
        self.write("part.xml", (self.here / "m.xml").read_text().replace("0-7", "1-7"))
        self.refused(self.words(platform="part.xml"), "the host 'n0'")

    def test_nothing_is_mixed(self):
        by_file = [*SIMULATED[:4], "--hostfile", "m.hosts", "-n", "4"]
        self.study("--out=real", launcher=by_file)
        self.collsim(*self.simulation("--out=simulated"))
        before = self.files("real"), self.files("simulated")
        self.refused(self.words("--out=simulated", platform=None), "made with simulated times")
        self.refused(self.simulation("--out=real"), "on a real machine")
        self.refused(self.words("--out=real"), "another launcher")
        self.write("m.hosts", "n4:2\nn5:2\n")
        self.refused(self.words("--out=real", launcher=by_file), "other hosts")
        self.assertEqual((self.files("real"), self.files("simulated")), before)

    def test_report_and_export(self):
        launcher = ["env", f"A={AWKWARD}", *SIMULATED[:3], str(self.here / "m.xml"), *SIMULATED[4:]]
        rows = self.study("--out=s", f"--plugin={STAR}", launcher=launcher)
        self.collsim("report", "s")
        page = (self.here / "s/report.html").read_text()
        self.assertIn("All times are measured", page)
        self.assertNotRegex(page, "simulated time|Model:|<img src=x")
        command = html.unescape(re.search('<pre class="repeat">(.*?)</pre>', page, re.S)[1]).replace("\\\n", "")
        words = shlex.split(command)
        repeated = self.collsim("study", "--format=json", *words[2:], cwd="s").stdout
        self.assertEqual(verdicts(json.loads(repeated)), verdicts(rows))
        self.refused(["report", "s", "--size=8"], "only a simulation has a timeline")
        self.refused(["export", "s", "--to=coll"], "collsim tune")

    def test_bad_options(self):
        self.refused(self.words(np="8"), "needs 8 ranks")
        self.refused(self.words(algorithms="smpi:rdb"), "only simulated")
        self.refused(self.simulation(algorithms="library"), "add -- LAUNCHER")
        self.refused(self.words("--per-host=2", platform=None), "the launcher places the ranks")
        self.refused(self.words(mpi="lam"), "give openmpi, mpich or smpi")
        self.refused(self.simulation("--mpi=smpi"), "the launcher is missing")


unittest.main()
