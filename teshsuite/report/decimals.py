"""Every option that takes a number reads it in base ten."""
import re
import unittest

from harness import SOURCE, Case


class Numbers(Case):
    def test_no_option_is_left_to_glib(self):
        """Its own integer options read 010 as 8."""
        entries = [path.name for path in (SOURCE / "tools").rglob("*.c")
                   if re.search(r",\s*G_OPTION_ARG_(INT|DOUBLE)|strto[a-z]*l\([^;]*, 0\)", path.read_text())]
        self.assertEqual(entries, [])

    def test_a_leading_zero_changes_nothing(self):
        def times(ten, out):
            rows = self.study(out=out, np=ten, sizes=ten, collective="gather", algorithms=f"knomial:radix={ten}",
                              hostfile=None, per_host=ten, seed=ten, jobs=ten)
            return [(row["ranks"], row["bytes"], row["time_s"]) for row in rows]
        self.assertEqual(times("010", "d"), times("10", "plain"))
        self.collsim("report", "d", "--np=010", "--size=010")
        self.assertIn("at 10 B on 10 ranks</h2>", (self.here / "d/report.html").read_text())
        run = ["run", *self.words(np=12, sizes=8, algorithms=None, format="table", algorithm="ring")[1:]]
        self.assertIn("Steps of rank 10\n", self.collsim(*run, "--steps-of=010").stdout)
        self.refused([*self.words(out="e"), "--slurm", "--tasks=-010"], "--tasks -10")

    def test_other_bases_are_refused(self):
        for words in (["report", "d", "--np=0x8"], ["run", "--steps-of=0x1"], ["study", "--tasks=0x1"],
                      ["map", "--per-host=0x2"], ["exec", "--seed=0x1", "program"]):
            self.refused(words, "takes a whole number")


unittest.main()
