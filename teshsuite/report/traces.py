"""`collsim run --trace`, as pj_dump reads it."""
import collections
import json
import os
import subprocess
import unittest
from xml.sax.saxutils import quoteattr

from harness import AWKWARD, CLUSTER, COLLSIM, Case


class Traces(Case):
    def trace(self, algorithm, status=0, **changes):
        """The run's row, and pj_dump's lines by their kind."""
        words = self.words(**{"algorithms": None, "algorithm": algorithm, "sizes": "1KiB", "trace": "t", **changes})
        row, = json.loads(self.collsim("run", *words[1:], status=status).stdout)
        dump = subprocess.run(["pj_dump", "--float-precision=9", "--user-defined", "t"], capture_output=True, text=True,
                              check=True)
        lines = collections.defaultdict(list)
        for line in dump.stdout.splitlines():
            lines[line.split(", ")[0]].append(line.split(", "))
        return row, lines

    def test_recursive_doubling_by_both(self):
        expected = sorted((f"rank-{rank}", f"rank-{rank ^ bit}", 1024) for rank in range(8) for bit in (1, 2, 4))
        for algorithm in "smpi:rdb", "recursive_doubling":
            row, lines = self.trace(algorithm, np=8, model="stock")  # the call ends with its last message
            self.assertEqual(sorted((link[7], link[8], float(link[10])) for link in lines["Link"]), expected)
            self.assertAlmostEqual(max(float(link[4]) for link in lines["Link"]), row["time_s"], delta=2e-9)
            returns = {state[1]: float(state[3]) for state in lines["State"] if state[7] == "returned"}
            for rank in row["per_rank"]:
                self.assertAlmostEqual(returns[f"rank-{rank['rank']}"], rank["time_s"], delta=2e-9)

    def test_the_set_up_of_a_library_is_left_out(self):
        row, lines = self.trace("smpi:mpich", np=8)
        self.assertEqual({float(link[10]) for link in lines["Link"]}, {1024})
        self.assertAlmostEqual(max(float(link[4]) for link in lines["Link"]), row["time_s"], delta=2e-9)

    def test_every_byte_of_a_gather_reaches_the_root(self):
        for threshold in 0, 65536:
            setting = f'<config><prop id="smpi/async-small-thresh" value="{threshold}"/></config>'
            self.write("m.xml", CLUSTER.replace("<cluster", setting + "<cluster"))
            for algorithm in "smpi:default", "smpi:ompi_basic_linear", "smpi:ompi_binomial", "binomial":
                _, lines = self.trace(algorithm, np=7, collective="gather", sizes="100000", root=2)
                self.assertEqual(sum(float(link[10]) for link in lines["Link"] if link[8] == "rank-2"), 600000)

    def test_a_deadlock_has_a_trace(self):
        row, lines = self.trace("smpi:smp_rdb", status=1, np=6, hostfile=None, per_host=3)
        self.assertEqual(row["status"], "deadlock")
        self.assertTrue(lines["Link"])

    def test_host_names_stay_text(self):
        self.write("m.xml", CLUSTER.replace('"n"', quoteattr(AWKWARD.replace(" ", "_") + "#")))
        _, lines = self.trace("ring", hostfile=None, np=2)
        self.assertEqual(sorted(host[6] for host in lines["Container"] if host[2] == "Host"),
                         [AWKWARD.replace(" ", "_").replace('"', "_") + f"#{i}" for i in range(2)])

    def test_a_reader_that_leaves_early(self):
        reader, writer = os.pipe()
        os.close(reader)
        subprocess.run([COLLSIM, "run", *self.words(algorithms=None, algorithm="ring", sizes=8, trace="t")[1:]],
                       stdout=writer)
        self.assertIn("rank-3", (self.here / "t").read_text())

    def test_one_point_only(self):
        self.refused(["run", *self.words(algorithms=None, algorithm="ring", trace="t")[1:]], "one rank count")


unittest.main()
