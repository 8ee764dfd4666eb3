"""`collsim report DIR DIR...`, and the page of a sweep."""
import json
import unittest

from harness import CLUSTER
from reading import ReportCase, plain

PLANS = "mixed:plan=s2-s4,mixed:plan=x2-x4"


class Several(ReportCase):
    def test_two_machines(self):
        self.write("slow.xml", CLUSTER.replace('bw="1GBps"', 'bw="100MBps"'))
        fast = self.study(out="fast", np=8, sizes="64,256", algorithms="mixed:plan=x2-x4")
        slow = self.study(out="slow", np="4,8", sizes="256,1KiB", algorithms="mixed:plan=s2-s4", platform="slow.xml")
        before = self.files("fast"), self.files("slow")
        page = self.report("fast", "slow/")
        self.assertEqual(page.folder.name, "comparison")
        self.assertEqual((self.files("fast"), self.files("slow")), before)

        own = next(row["time_s"] for row in slow if (row["ranks"], row["bytes"]) == (8, 256))
        ratio = f"{own / fast[1]['time_s']:.2f}×"
        self.assertIn(f"on 8 ranks, fast is the fastest, over the 1 size that all have: {ratio} as fast as slow",
                      page.advice)
        times = page.table("The time of each")
        self.assertEqual((times["256 B"]["slow"].split()[-1], times["64 B"]["slow"]), (ratio, "–"))
        kept = self.study(np=8, sizes=256, algorithms="mixed:plan=x2-x4", platform="slow.xml")[0]["time_s"]
        self.assertEqual(page.table("What it costs")["256 B"]["slow"], f"{kept / own:.2f}×")
        unsimulated = self.report("fast", "slow", "--no-timeline")
        self.assertEqual(unsimulated.table("What it costs")["256 B"]["slow"], "not timed")
        differences = plain(page.between('id="differences">', "</ul>"))
        self.assertIn("slow.xml", differences)
        self.assertNotIn("m.hosts", differences)
        self.assertIn("Exchange inside each host", page.text)

    def test_ties_other_rank_counts_and_other_collectives(self):
        for out in "a/d", "b/d":
            self.study(out=out, algorithms="ring")
        self.study(out="six", np=6, algorithms="ring")
        self.study(out="gather", collective="gather", algorithms="linear")
        self.assertIn("a/d and b/d tie on average", self.report("a/d", "b/d").advice)
        page = self.report("a/d", "gather", "six", "--out=both")
        self.assertRegex(page.advice, r"d \(4 ranks\) is the fastest on average: [\d.]+× as fast as six \(6 ranks\)")
        self.assertIn("gather, in gather On 4 ranks, use linear", page.text)
        self.refused(["report", "six", "./six"], "given twice")
        self.refused(["report", "six", "gather", "--np=4"], "a comparison has none")
        self.refused(["report", "six", "nothing"], "nothing")

    def test_a_sweep(self):
        self.collsim(*self.words(out="d", np=8, sizes="1KiB", algorithms=PLANS, vary="bandwidth=0.1x,10x"))
        point = json.loads((self.here / "d/sweep.json").read_text())["points"][0]
        page = self.report()
        self.assertIn("the winner changes", page.advice)
        self.assertIn(f"{max(step['kept_cost'] for step in point['steps']):.2f}× as long", page.advice)
        self.assertEqual({label: line["winner"].split()[0] for label, line in page.table("The winner at").items()},
                         {step["label"]: step["winner"] for step in point["steps"]})
        self.assertIn(point["changes"][0], page.text)
        self.assertIn("winner as given", page.labels("sweep-8-ranks-1024"))


unittest.main()
