"""Why a winner wins, in cases whose cause is known, and whose its links are."""
import shutil
import unittest

from harness import SOURCE
from reading import ReportCase, plain, seconds


class Reasons(ReportCase):
    def page(self, **changes):
        shutil.rmtree("d", ignore_errors=True)
        self.study(out="d", **{"hostfile": None, "np": 8, **changes})
        return self.report()

    def reason(self, **changes):
        page = self.page(**changes)
        *parts, whole = page.table("Where the time").values()
        for run in whole:
            self.assertAlmostEqual(sum(seconds(part[run]) for part in parts) / seconds(whole[run]), 1, delta=0.01)
        return plain(page.between('<p id="reason">', "</p>"))

    def test_fewer_messages_in_a_row(self):
        """Eleven fewer, over two links of 1 us, which SMPI multiplies by 2.01."""
        self.assertRegex(self.reason(sizes=64, algorithms="recursive_doubling,ring"),
                         "the most, 44.3 us, in latency: .* crosses the network 3 times, against 14")

    def test_fewer_bytes_on_a_link(self):
        self.assertRegex(self.reason(sizes="1MiB", algorithms="recursive_doubling,ring"),
                         "the most, .* between hosts: its busiest link carries 1.75 MiB, against 3 MiB on the link "
                         "(into|out of) host n0")

    def test_less_work_for_the_root(self):
        self.assertRegex(self.reason(platform=SOURCE / "platforms/fattree.xml", np=64, collective="gather", sizes=8,
                                     algorithms="linear,knomial:radix=8"),
                         "the most, .* own work: its busiest rank sends and receives 14 messages, against 63")

    def test_less_copying(self):
        self.assertRegex(self.reason(per_host=8, sizes="1MiB", algorithms="recursive_doubling,rabenseifner"),
                         "in copying inside hosts: only 1.75 MiB are copied one after another, against 3 MiB")

    def test_the_player_shows_what_smpi_does(self):
        """Named candidates are simulated, and a row that the player timed is played again."""
        simulated = self.page(hostfile="m.hosts", sizes="16KiB", algorithms="mixed:plan=s2-x4,smpi:rab_rdb")
        self.write("d/points/8-16384.json",
                   (self.here / "d/points/8-16384.json").read_text().replace('"smpi"', '"player"'))
        played = self.report()
        self.assertIn("collsim's player", played.text)
        self.assertEqual(played.table("What is sent"), simulated.table("What is sent"))
        for part, runs in simulated.table("Where the time").items():
            for run, time in runs.items():
                self.assertAlmostEqual(seconds(played.table("Where the time")[part][run]), seconds(time), delta=3e-7)

    def test_the_traffic_of_a_ring(self):
        """Four ranks on four hosts: each sends six quarters of 1 MiB, one after another, over its own link."""
        sent = self.page(np=4, sizes="1MiB", algorithms="ring").table("What is sent")
        self.assertEqual([line["winner"] for line in sent.values()][:6], ["24", "6", "12", "24", "6 MiB", "1.5 MiB"])

    def test_whose_links(self):
        for platform, ranks, algorithm, expected in (
                ("fattree", 32, "pairwise", r"(into|out of) the leaf switch of n\d+ to n\d+"),
                ("backbone", 8, "pairwise", "in the core, shared by all hosts"),
                ("torus", 12, "pairwise", r"from host n\d+ to host n\d+"),
                ("dragonfly", 48, "pairwise", r"the (router|chassis|dragonfly group) of n\d+ to n\d+")):
            with self.subTest(platform):
                page = self.page(platform=SOURCE / f"platforms/{platform}.xml", np=ranks, collective="alltoall",
                                 sizes=1024, algorithms=algorithm)
                self.assertRegex(" ".join(page.labels("links")), expected)
                self.assertNotRegex(" ".join(page.labels("links")), "link_|_UP|_DOWN")
        gather = self.page(collective="gather", root=5, sizes=64, algorithms="linear")
        self.assertIn("into host n5", gather.labels("links"))


unittest.main()
