"""`platform import` of ibnetdiscover's output, alone and with a topology.conf."""
import pathlib
import random
import unittest

from fabrics import UNNAMED, Fabric, ImportCase


def two_levels(leaves=3, hosts=6):
    fabric = Fabric()
    spines = [fabric.switch(f"MF0;spine{i}:MQM8700/U1") for i in range(2)]
    return fabric, spines, [fabric.leaf(f"r{i}n", hosts, spines, cables=2) for i in range(leaves)]


def three_levels():
    """Each pod has 3 leaves of 8 hosts, 2 spines, and 4 cables to the cores."""
    fabric = Fabric()
    cores, pods = [fabric.switch() for _ in range(4)], []
    for pod in range(3):
        spines = [fabric.switch() for _ in range(2)]
        for i, core in enumerate(cores):
            fabric.link(spines[i // 2], core)
        pods.append((spines, [fabric.leaf(f"p{pod}r{i}n", 8, spines) for i in range(3)]))
    return fabric, cores, pods


class InfiniBand(ImportCase):
    def test_every_form_gives_the_same_platform(self):
        fabric, _, _ = two_levels()
        text, report = fabric.text(), fabric.report()
        expected = self.xml(text)
        self.assertIn("spine0 and 1 more", expected)
        progress = "DR path slid 0; dlid 0; 0,1 -> new Switch {00a0} portnum 0\nibwarn: [77] mad_rpc: failed\n"
        for texts in [[report], [fabric.text(grouped=True)], [text, report, text], [progress + report],
                      ["\ufeff$ ibnetdiscover\r\n" + text.replace("\n", "\r\n").replace("\t", "  ")],
                      ["".join(sorted(report.splitlines(True)))]]:
            self.assertEqual(self.xml(*texts), expected)

    def test_rates(self):
        rates = {"4xSDR": 1, "4xDDR": 2, "4xQDR": 4, "4xFDR10": 5, "4xFDR": 6.82, "4xEDR": 12.5, "2xHDR": 12.5,
                 "4xHDR": 25, "4xNDR": 50, "4xXDR": 100, "1xQDR": 1, "8xDDR": 4, "12xQDR": 12, "4x???": 7}
        fabric = Fabric()
        switch = fabric.switch()
        for i, rate in enumerate(rates):
            fabric.adapter(f"n{i} mlx5_0", switch, rate)
        for text in fabric.text(), fabric.report():
            tree = self.tree(text, options=["--bandwidth=7GBps"])
            self.assertEqual([tree.rates(f"n{i}")[0] for i in range(len(rates))], list(rates.values()))
            self.assertIn("links whose rate is not given carry 7 GBps (--bandwidth): 1", self.notes)

    def test_random_fat_trees_keep_their_capacity(self):
        dice = random.Random(1)
        for _ in range(15):
            fabric, expected = Fabric(), {}
            cores = [fabric.switch() for _ in range(dice.randint(1, 4))]
            for pod in range(dice.randint(2, 4)):
                spines, out = [fabric.switch() for _ in range(dice.randint(1, 3))], 0
                for spine, core in ((spine, core) for spine in spines for core in cores):
                    count = dice.randint(spine == spines[0], 2)  # some cables are dead
                    fabric.link(spine, core, "4xHDR", count)
                    out += 25 * count
                for rack in range(dice.randint(2, 4)):
                    cables = dice.randint(1, 3)
                    fabric.leaf(f"p{pod}r{rack}n", dice.randint(1, 12), spines, cables)
                    expected[f"p{pod}r{rack}n0"] = [12.5, 12.5 * cables * len(spines), out]
                fabric.leaf("", 0, spines)  # an empty rack adds no capacity
            tree = self.tree(fabric.report())
            self.assertEqual({host: tree.rates(host) for host in expected}, expected)
            self.assertEqual([tree.hops("p0r0n0", host) for host in ("p0r1n0", "p1r0n0")], [4, 6])

    def test_servers_and_shortcuts_leave_the_levels_alone(self):
        fabric, cores, pods = three_levels()
        fabric.adapter("ufm1 HCA-1", cores[0])
        fabric.adapter("login1 HCA-1", pods[0][0][0])
        fabric.leaf("oss", 8, cores[:2])
        fabric.link(pods[0][1][0], pods[1][1][0])
        fabric.adapter("nfs1 HCA-1", pods[2][1][0])
        fabric.adapter("nfs1 HCA-2", pods[2][1][1])
        tree = self.tree(fabric.text(), options=["--hostfile=hosts"])
        for pod in range(3):
            self.assertEqual(tree.rates(f"p{pod}r0n0"), [12.5, 25, 50])
        self.assertEqual((tree.rates("oss0")[:2], tree.rates("nfs1")[0]), ([12.5, 25], 25))
        self.assertEqual([tree.hops("p0r0n0", host) for host in ("login1", "p1r1n0")], [3, 6])
        self.assertIn("a higher level joins: 1", self.notes)
        self.assertIn("storage or service nodes: 11", self.notes)
        self.assertEqual({line[0] for line in pathlib.Path("hosts").read_text().split()}, {"p"})

    def test_rails_are_one_leaf(self):
        fabric, spines, _ = two_levels(leaves=0)
        for rack in range(2):
            for rail in range(4):
                leaf = fabric.leaf("", 0, spines)
                for host in range(5):
                    if (host, rail) != (4, 0):
                        fabric.adapter(f"r{rack}n{host} mlx5_{rail}", leaf, "4xNDR")
        tree = self.tree(fabric.text())
        self.assertEqual((tree.rates("r0n0"), tree.rates("r1n4")), ([200, 100], [150, 100]))
        self.assertEqual(tree.hops("r0n0", "r0n4"), 2)

    def test_a_dragonfly_keeps_each_group_s_cables(self):
        fabric, groups = Fabric(), []
        for group in range(4):
            spines = [fabric.switch(), fabric.switch()]
            for other in groups:
                fabric.link(spines[0], other[0])
                fabric.link(spines[1], other[1])
            groups.append(spines)
            for rack in range(2):
                fabric.leaf(f"g{group}r{rack}n", 4, spines)
        tree = self.tree(fabric.text())
        self.assertEqual((tree.rates("g0r0n0"), tree.hops("g0r0n0", "g3r1n0")), ([12.5, 25, 75], 5))

    def test_chains_keep_their_weak_links(self):
        fabric, _, leaves = two_levels(hosts=20)
        old = fabric.leaf("old", 5)
        fabric.link(old, leaves[0], "4xDDR")
        fabric.link(old, leaves[1], "4xDDR")
        fabric.link(fabric.leaf("older", 20), old, "4xSDR")
        tree = self.tree(fabric.text())
        self.assertEqual((tree.rates("older0"), tree.rates("r2n0")), ([12.5, 1, 4], [12.5, 50]))

    def test_two_switches_or_none(self):
        fabric = Fabric()
        fabric.link(fabric.leaf("a", 3), fabric.leaf("b", 2), count=2)
        tree = self.tree(fabric.text())
        self.assertEqual((tree.rates("a0"), tree.rates("b0"), tree.hops("a0", "b0")), ([12.5, 25], [12.5, 25], 3))
        fabric = Fabric()
        fabric.adapter("a HCA-1", fabric.node("Ca", "b HCA-1"))
        self.assertEqual(sorted(self.tree(fabric.text()).hosts), ["a", "b"])

    def test_what_is_left_out_is_reported(self):
        fabric, _, leaves = two_levels(hosts=8)
        for description in UNNAMED, "localhost HCA-1", "", "HCA-1", "(none) mlx4_0", *["Acme Fast Adapter"] * 17:
            fabric.adapter(description, leaves[0])
        fabric.adapter("Mellanox Technologies Aggregation Node", leaves[0])
        fabric.link(fabric.node("Rt", "gateway"), leaves[0])
        fabric.adapter("r0n0 HCA-2", fabric.leaf("far", 2))
        tree = self.tree(fabric.report() + "SW 12 30 0x1000 4x ???      'spine'\n")
        self.assertEqual((len(tree.hosts), tree.rates("r0n0")), (24, [12.5, 50]))
        for words in "name their host: 22", "inside switches: 1", "subnets: 1", "largest: 2 (far0, far1)", "absent: 1":
            self.assertIn(words, self.notes)

    def test_unnamed_adapters_are_hosts_where_they_are_the_rule(self):
        fabric = Fabric()
        leaf = fabric.leaf("n", 1)
        adapters = [fabric.adapter(UNNAMED, leaf) for _ in range(3)]
        self.assertEqual(set(self.tree(fabric.text()).hosts), {"n0", *map(fabric.id, adapters)})

    def test_a_card_s_second_port_takes_the_name_of_its_first(self):
        fabric = Fabric()
        leaf = fabric.leaf("n", 2)
        first, second = fabric.adapter("big mlx5_0", leaf), fabric.adapter(UNNAMED, leaf)
        text = fabric.text().replace(f"sysimgguid={second.guid:#x}", f"sysimgguid={first.guid:#x}")
        self.assertEqual(self.tree(text).rates("big"), [25])

    def test_topology_conf_picks_the_hosts(self):
        fabric, spines, leaves = two_levels()
        fabric.adapter("R0N9.example.org HCA-1", leaves[0], "4xQDR")
        silent = fabric.leaf("", 0, spines)
        fabric.adapter(UNNAMED, silent, "4xHDR")
        tree = self.tree(f"SwitchName=a Nodes=r0n[0-1,9]\nSwitchName=b Nodes=r1n0,down\nSwitchName=c Nodes=gone\n"
                         f"SwitchName={fabric.id(silent)} Nodes=quiet", fabric.text())
        self.assertEqual({host: tree.rates(host)[0] for host in tree.hosts},
                         {"r0n0": 12.5, "r0n1": 12.5, "r0n9": 4, "r1n0": 12.5, "down": 12.5, "quiet": 25})
        self.assertEqual((tree.hops("down", "r1n0"), tree.rates("r0n0")[1]), (2, 50))
        self.assertIn("does not show: 1 (gone)", self.notes)
        self.write("other.conf", "SwitchName=x Nodes=y")
        self.refused(["platform", "import", "other.conf", "file1"], "no host or switch in common")

    def test_any_name_leaves_the_platform_well_formed(self):
        fabric = Fabric()
        fabric.link(fabric.leaf("n", 2), fabric.switch("<\x14&\ufffe"))
        text = fabric.text() + 'Switch 2 "S-1"\n[1] "S-\x14\ufffe--->"[1]\n'
        self.assertEqual(sorted(self.tree(text).hosts), ["n0", "n1"])

    def test_a_line_that_is_cut_short_is_refused(self):
        fabric, _, _ = two_levels()
        self.refuses(fabric.text() + '[9]\t"S-00', "cut short")
        self.refuses(fabric.report() + "SW 12 1 0x1000 4x EDR - CA 3", "cut short")
        self.xml("".join(fabric.text().splitlines(True)[-5:]))
        self.assertIn("may be cut short", self.notes)


if __name__ == "__main__":
    unittest.main()
