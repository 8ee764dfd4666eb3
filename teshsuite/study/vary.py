"""--vary: each figure against an edited platform, a change of winner in closed form, and stored sweeps."""
import json
import unittest

from harness import CLUSTER, SOURCE, Case

TREE = CLUSTER.replace("loopback_bw", 'topology="FAT_TREE" topo_parameters="3;2,2,2;1,2,1;1,1,2" loopback_bw')
PROPERTY = '><prop id="{}" value="{}"/></cluster>'


def configured(text, **settings):
    props = "".join(f'<prop id="smpi/{key}" value="{value}"/>' for key, value in settings.items())
    return text.replace("<cluster", f"<config>{props}</config><cluster")


class Figures(Case):
    def time(self, *more, **changes):
        rows = self.study(*more, algorithms="ring", sizes="256KiB", **changes)
        return next(row["time_s"] for row in rows if row.get("label") != "as given")

    def test_each_is_what_an_edit_gives(self):
        plain = self.time()
        for vary, edited in (
                ("bandwidth=0.5x", CLUSTER.replace('"1GBps', '"500MBps')),
                ("latency:host=7us", CLUSTER.replace('"1us', '"7us')),
                ("loopback-bandwidth=1GBps", CLUSTER.replace('"10GBps', '"1GBps')),
                ("loopback-latency=900x", CLUSTER.replace('"100ns', '"90us')),
                ("overhead=2us", configured(CLUSTER, **{"ois": "0:2e-6:0", "or": "0:2e-6:0"})),
                ("reduce-rate=10%", CLUSTER.replace("/>", PROPERTY.format("collsim/reduce-rate", "1GBps"))),
                ("memory-rate=0.001x", CLUSTER.replace("/>", PROPERTY.format("collsim/memory-rate", "100MBps")))):
            self.write("edited.xml", edited)
            swept = self.time(vary=vary)
            self.assertEqual(swept, self.time(platform="edited.xml"), vary)
            self.assertNotEqual(swept, plain, vary)
        self.assertEqual(self.time(vary="arrival=3x", arrival="uniform:10us", draws=2),
                         self.time(arrival="uniform:30us", draws=2))

    def route(self, platform, vary, *ends):
        """Each link's bandwidth in MBps, or its latency in ns, as SimGrid has it."""
        out = self.here / f"{len(list(self.here.iterdir()))}"
        self.study(f"--out={out}", platform=platform, hostfile=None, np=2, sizes=8, algorithms="ring", vary=vary)
        copy = next(out.glob("[0-9]*/inputs/platform/*.xml"))
        links = json.loads(self.collsim("platform", "show", copy, "--format=json", "--route", *ends).stdout)["links"]
        return [round(link["latency"] * 1e9 if "latency" in vary else link["bandwidth"] / 1e6) for link in links]

    def test_levels(self):
        self.write("tree.xml", TREE)
        self.assertEqual(self.route("tree.xml", "bandwidth:2=0.5x", "n0", "n7"), [1000, 500, 1000, 1000, 500, 1000])
        self.assertEqual(self.route("tree.xml", "latency:top=5ns", "n0", "n7"), [1000, 1000, 5, 5, 1000, 1000])
        platforms = SOURCE / "platforms"
        self.assertEqual(self.route(platforms / "dragonfly.xml", "bandwidth:top=1GBps", "n0", "n24"),
                         [25000, 25000, 2000, 25000])
        far = ("host-1.cluster1", "host-1.cluster2")
        cabinets = platforms / "cabinets.xml"
        self.assertEqual(self.route(cabinets, "bandwidth:3=1GBps", *far), [125, 2250, 1000, 2250, 125])
        self.assertEqual(self.route(cabinets, "bandwidth:c2-*=2x", *far), [125, 2250, 2250, 2250, 250])


class Changes(Case):
    def test_where_the_winner_changes(self):
        """With a hop of a, and n bytes at 1 ns each, doubling takes 3(a + n) on 8 ranks, and Rabenseifner's
        algorithm 6a + 7n/4. Each message has 16 bytes more."""
        self.write("flat.hosts", "".join(f"s{i}\n" for i in range(8)))
        rows = self.study(platform=SOURCE / "teshsuite/timing/flat.xml", hostfile="flat.hosts", model="stock", np=8,
                          sizes=64000, algorithms="recursive_doubling,rabenseifner", vary="latency=1x,8x")
        self.assertEqual([row["winner"] for row in rows], ["rabenseifner", "recursive_doubling"])
        hop, n = 80e-6 + 16e-9, 64e-6
        self.assertAlmostEqual(rows[1]["kept_cost"], (6 * hop + 7 * n / 4) / (3 * (hop + n)), places=3)
        hop_at_change = (1.02 * 3 - 7 / 4) * n / (6 - 1.02 * 3)
        self.assertAlmostEqual(rows[1]["change_at"] / (hop_at_change / 10e-6), 1, delta=0.02)

    def test_a_sweep_resumes_and_grows(self):
        first = self.study("--out=s", vary="latency=1us,64us", sizes="16KiB")
        self.assertEqual([row["label"] for row in first], ["as given", "64us"])
        kept = self.files("s/64us")
        more = self.study("--out=s", vary="latency=64us,0.5us", sizes="16KiB")
        self.assertEqual((more[0]["label"], more[1:], self.files("s/64us")), ("500ns", first, kept))
        self.assertIn("rules", self.collsim("export", "s/64us", "--to=coll").stdout)
        self.refused(self.words("--out=s", vary="bandwidth=2x"), "a sweep of the latency")
        self.refused(self.words("--out=s"), "holds a sweep")
        self.refused(self.words("--out=s/64us", vary="latency=2x"), "holds a study")

    def test_bad_input(self):
        for vary, cause in (("bandwith=2x", "did you mean 'bandwidth'"), ("bandwidth", "FIGURE=VALUES"),
                            ("bandwidth=2", "needs a unit"), ("bandwidth=0,5x", "with a point"),
                            ("bandwidth=0x", "give factors from"), ("latency=0..1us", "cannot start at 0"),
                            ("latency=1ns..1000s", "at most 32"), ("bandwidth:2=2x", "a level from 1 to 1"),
                            ("overhead:2=2x", "leave out ':2'"), ("eager-limit=2x", "that figure is 0"),
                            ("arrival=2x", "add that")):
            self.refused(self.words("--out=s", vary=vary), cause)
        self.refused(self.words(vary="memory-rate=2x", model="stock"), "no such figure")
        self.assertFalse((self.here / "s").exists())


if __name__ == "__main__":
    unittest.main()
