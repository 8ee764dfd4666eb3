"""--arrival: closed forms, shortcuts against exhaustive studies, and stored studies. SEEDS=N tries more machines."""
import json
import os
import random
import unittest

from harness import SOURCE, Case

# On this platform a message of 984 B and its envelope takes 10 us + 1 us.
TEXTBOOK = {"platform": SOURCE / "teshsuite/timing/flat.xml", "hostfile": "flat.hosts", "model": "stock", "np": 8,
            "sizes": 984}
HOP, LATE = 11e-6, 1e-3
COLLECTIVES = ["allreduce", "bcast", "gather", "barrier", "reduce", "alltoall", "scatterv", "scan", "allgather",
               "reduce_scatter", "gatherv", "scatter", "aggregate", "exscan", "allgatherv", "alltoallv"]


class ClosedForms(Case):
    def row(self, **changes):
        self.write("flat.hosts", "".join(f"s{i}\n" for i in range(8)))
        return self.study(**{**TEXTBOOK, **changes})[0]

    def assert_times(self, row, **expected):
        for key, seconds in expected.items():
            self.assertAlmostEqual(row[key], seconds, delta=1e-8, msg=row)

    def test_doubling_starts_over_for_a_late_rank(self):
        self.assert_times(self.row(algorithms="smpi:rdb", arrival="late-rank:1ms", draws=3),
                          time_s=3 * HOP, worst_s=3 * HOP, mean_s=LATE * 7 / 8 + 3 * HOP)

    def test_a_gather_waits_only_for_the_late_block(self):
        linear = {"collective": "gather", "algorithms": "smpi:ompi_basic_linear"}
        self.assert_times(self.row(**linear, arrival="late-host:1ms@s7"), time_s=HOP, mean_s=(LATE + HOP) / 8)

    def test_each_rank_is_late_once(self):
        """A binomial tree still has 3 levels below a late root, and 1 or 2 more hops below other late ranks."""
        tree = {"collective": "bcast", "algorithms": "smpi:binomial_tree"}
        each = [self.row(**tree, arrival=f"late-rank:1ms@{rank}") for rank in range(8)]
        self.assert_times(each[7], time_s=HOP)
        row = self.row(**tree, arrival="late-rank:1ms", draws=64)
        self.assertEqual(row["draws"], 8)
        self.assert_times(row, time_s=sum(one["time_s"] for one in each) / 8, worst_s=each[0]["time_s"],
                          mean_s=sum(one["mean_s"] for one in each) / 8)

    def test_the_most_draws(self):
        rows = self.study(algorithms="ring,smpi:rdb", arrival="normal:5us", draws=64, sizes=64)
        self.assertEqual([(row["status"], row["draws"]) for row in rows], [("ok", 64)] * 2)

    def test_no_delay_is_no_skew(self):
        together, delayed = self.row(algorithms="ring"), self.row(algorithms="ring", arrival="uniform:0")
        self.assertEqual(delayed["time_s"], together["time_s"])
        self.assertNotIn("mean_s", together)

    def test_run_repeats_a_study_and_lists_the_entries(self):
        point = {"arrival": "uniform:50us", "sizes": "1KiB", "draws": 2}
        studied = self.study(algorithms="ring", **point)[0]
        ran = json.loads(self.collsim("run", *self.words(algorithms=None, algorithm="ring", **point)[1:]).stdout)[0]
        self.assertEqual([ran[key] for key in ("time_s", "mean_s")], [studied[key] for key in ("time_s", "mean_s")])
        entries = [rank["entry_s"] for rank in ran["per_rank"]]
        self.assertTrue(min(entries) == 0 < max(entries) <= 50e-6, entries)
        self.assertTrue(all(start >= entries[rank] - 2e-9 for rank, _, _, _, start, _ in ran["events"]))


class Shortcuts(Case):
    def test_no_verdict_changes(self):
        pruned = 0
        for seed in range(int(os.environ.get("SEEDS", 2))):
            rng, collective = random.Random(seed), COLLECTIVES[seed % len(COLLECTIVES)]
            self.collsim("platform", "generate", rng.choice(["crossbar", "backbone", "torus"]), "--hosts=4", "-o",
                         f"{seed}.xml")
            law = rng.choice(["uniform", "exponential", "late-rank", "late-host"])
            point = {"platform": f"{seed}.xml", "hostfile": None, "per_host": 2, "np": rng.randint(5, 8), "seed": seed,
                     "collective": collective, "algorithms": None, "arrival": f"{law}:{rng.choice([1, 10, 300])}us",
                     "sizes": None if collective == "barrier" else 8 * rng.choice([1, 100, 9000]), "draws": 2}
            quick = self.study(**point)
            full = {row["algorithm"]: row for row in self.study("--exhaustive", **point)}
            for row in quick:
                truth = full[row["algorithm"]]
                self.assertIn(row["status"], (truth["status"], "pruned"), (point, row))
                if truth["status"] == "ok":
                    played = "still running" in row["reason"]  # the player may take ties in another order
                    least = max(row["floor_s"] or 0, (row["bound_s"] or 0) / (1.035 if played else 1))
                    self.assertGreaterEqual(truth["time_s"], least, (point, row))
                    self.assertGreaterEqual(truth["time_s"], quick[0]["time_s"] * 0.999, (point, row))
                    if row["status"] == "ok":
                        self.assertAlmostEqual(row["time_s"], truth["time_s"], delta=0.05 * truth["time_s"], msg=point)
                    pruned += row["status"] == "pruned"
        self.assertGreater(pruned, 0)


class Stored(Case):
    def test_a_file_is_kept_with_the_study(self):
        self.write("late.csv", "rank,delay_us\n0,0\n1,40\n2,0\n3,5\n")
        rows = self.study("--out=s", arrival="late.csv")
        self.assertEqual(rows, self.study(arrival="late.csv"))
        points = self.files("s/points")
        self.assertEqual(rows, self.study("--out=s", arrival="late.csv"))
        self.assertEqual(points, self.files("s/points"))
        self.refused(self.words("--out=s"), "--arrival")
        self.write("late.csv", "0 41us 0 5us")
        self.refused(self.words("--out=s", arrival="late.csv"), "another --arrival file")
        (self.here / "late.csv").unlink()
        self.assertIn("rules", self.collsim("export", "s", "--to=coll").stdout)

    def test_a_law_and_its_draws_decide(self):
        self.assertEqual(self.study("--out=uniform:5us", arrival="uniform:5us", sizes=8),
                         self.study("--out=uniform:5us", arrival="uniform:5us", sizes=8, draws=8))
        self.refused(self.words("--out=uniform:5us", arrival="uniform:5us", draws=3), "--draws 8")

    def test_bad_input(self):
        self.write("three.txt", "0 1us 2us")
        for arrival, cause in (("uniform:50", "needs a unit"), ("unifrom:5us", "no such law or file"),
                               ("uniform:-1us", "from 0 to 10 s"), ("late-rank:1ms@4", "from 0 to 3"),
                               ("late-rank:2:1ms", "late-rank:TIME[@RANK]"), ("late-host:1ms@n7", "no rank runs on"),
                               ("three.txt", "but --np is 4")):
            self.refused(self.words(arrival=arrival), cause)
        self.refused(self.words(draws=3), "--arrival")
        self.refused(self.words(arrival="uniform:1us", draws=0), "give 1 to 64")


if __name__ == "__main__":
    unittest.main()
