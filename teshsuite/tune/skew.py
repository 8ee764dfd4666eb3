"""`tune` and late ranks, on a simulated machine."""
import json
import re
import unittest

from harness import COLLSIM, SOURCE, Case

JOB = ["--platform=m.xml", "--np=8"]


class Skew(Case):
    def tune(self, *words):
        """The rule and its time in microseconds, and the notes."""
        done = self.collsim("tune", "--mpi=smpi", "--time=3s", "--out=out", *words)
        ours, rule = re.search(r"^\w+ +\d+ \w+ +\S+ \w+ +(\S+) us .* (\S+)$", done.stdout, re.MULTILINE).groups()
        return rule, float(ours), done.stderr

    def profile(self, collective, size, seconds_a_call, arrivals):
        call = {"collective": collective, "ranks": 8, "hosts": 8, "bytes": size, "calls": 100, "served": 0,
                "seconds": 100 * seconds_a_call}
        self.write("profile", json.dumps({"format": "coll-profile", "version": 1, "ranks": 8, "hosts": 8, "seconds": 9,
                                          "calls": [call], "arrivals": arrivals}))

    def test_a_profile_with_a_late_rank_gets_the_winner_for_that(self):
        self.profile("reduce", 65536, 2e-3, [0] * 5 + [2e-3] + [0] * 2)
        point = {"hostfile": None, "np": 8, "collective": "reduce", "sizes": "64KiB"}
        best = self.study(**point, arrival="profile", algorithms="mixed*,*tree*")[0]["time_s"] * 1e6
        together = self.study(**point, algorithms="mixed*,*tree*")[0]["algorithm"]
        self.assertGreater(self.study(**point, arrival="profile", algorithms=together)[0]["time_s"] * 1e6, 1.1 * best)
        for launcher in [], ["--", COLLSIM, "exec", "--platform=m.xml", "-n", 8]:
            _, ours, notes = self.tune(*JOB[:1 if launcher else 2], "--profile=profile", "--time=60s", *launcher)
            self.assertIn("late ranks", notes)
            self.assertLess(ours, 1.05 * best, launcher)

    def test_calls_too_short_to_have_waited_are_tuned_without(self):
        self.profile("reduce", 65536, 2e-4, [0] * 5 + [2e-3] + [0] * 2)
        self.assertNotIn("late ranks", self.tune(*JOB, "--profile=profile")[2])

    def test_of_near_ties_the_rule_suffers_least(self):
        self.write("twelve", "".join(f"n{i}\n" for i in range(12)))
        point = {"platform": SOURCE / "platforms/fattree.xml", "hostfile": "twelve", "np": 12, "sizes": "128KiB",
                 "collective": "allreduce"}
        rule = self.tune(*(f"--{key}={value}" for key, value in point.items()), "--time=30s")[0]
        rows = [row for row in self.study(**point, algorithms="*:*") if row["status"] == "ok"]
        tied = [row["algorithm"] for row in rows[:3] if row["time_s"] <= 1.01 * rows[0]["time_s"]]
        self.assertIn(rule, tied)
        spread = self.study(**point, algorithms=",".join(tied), draws=4,
                            arrival=f"uniform:{2 * rows[0]['time_s']}s")
        self.assertIn(rule, [row["algorithm"] for row in spread if row["time_s"] <= 1.02 * spread[0]["time_s"]])


if __name__ == "__main__":
    unittest.main()
