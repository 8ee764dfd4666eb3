"""Winners in words, under the tables of `study` and `tune`. unit/words tries every algorithm."""
import re
import unittest

from harness import SOURCE, Case

FAT_TREE = {"platform": SOURCE / "platforms/fattree.xml", "hostfile": None, "per_host": 2, "np": 32}
TORUS = {"platform": SOURCE / "platforms/torus.xml", "hostfile": None, "np": 12}


class Words(Case):
    def table(self, **changes):
        return self.collsim(*self.words(format="table", **{"sizes": 64, **changes})).stdout

    def said(self, name, **changes):
        text = self.table(algorithms=name, **changes)
        return " ".join(re.search(r"What the winners do\n[^:]*:(.*(\n      .*)*)", text)[1].split())

    def test_a_plan_follows_the_machine(self):
        self.assertEqual(self.said("mixed:plan=s2-s8l2-x2:segments=4", **FAT_TREE),
                         "Reduce-scatter inside each host (2 ranks), then across 8 hosts in each leaf switch to 2 "
                         "lanes, then exchange across 2 leaf switches; then allgather back down the same levels. "
                         "The data go in 4 pipelined segments.")
        self.assertEqual(self.said("mixed:plan=b6-s2", collective="allgather", **TORUS),
                         "Allgather across 2 rows, then across 6 hosts in each row both ways round a ring.")
        self.assertEqual(self.said("levels:radix=2-4", collective="bcast", np=8),
                         "Broadcast from a leader across 4 hosts, then inside each host (2 ranks).")

    def test_trees_and_peers_are_counted(self):
        self.assertIn("3 hops deep and branches at most 3 ways; edges: 4 inside a host and 3 between hosts",
                      self.said("binomial", collective="gather", np=8))
        self.assertIn("5 peers: 1 inside a host, 3 between hosts of a leaf switch and 1 between leaf switches",
                      self.said("recursive_doubling", **FAT_TREE))

    def test_terms_are_explained_once(self):
        text = self.table(algorithms="mixed:plan=s4l2-x2", np="8,16")
        for term in "plan", "lanes", "segments", "ports", "reduce-scatter":
            self.assertEqual(text.count(f"\n  {term}: "), 1, term)
        self.assertNotIn("radix: ", text)

    def test_a_tie_is_no_win(self):
        text = self.table(algorithms="smpi:rdb,smpi:mpich", hostfile=None)
        self.assertRegex(text, r"64 B +smpi:\w+ .* smpi:\w+ +tie\n")
        self.assertIn("imitations of MPI libraries", text)

    def test_tune(self):
        printed = self.collsim("tune", "--platform=m.xml", "--per-host=2", "--np=4", "--time=2s", "--out=t",
                               "--collective=allreduce", "--sizes=64KiB", "--mpi=smpi").stdout
        words = re.search(r"What the winners do\n  64 KiB: ([^.]*)", printed)[1]
        page = (self.here / "t/report.html").read_text()
        self.assertIn(" ".join(words.split()), page)
        self.assertIn("<b>Step 1</b>", page)
        self.assertIn("--platform t/platform.xml --per-host 2 -n 4 ./program</pre>", page)


unittest.main()
