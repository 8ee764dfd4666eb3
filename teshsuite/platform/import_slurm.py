"""`platform import` of Slurm's topology.conf."""
import json
import os
import random
import subprocess
import unittest

from fabrics import HOP, ImportCase

PLAIN = """SwitchName=s0 Nodes=n[01-04]
SwitchName=s1 Nodes=n[05-06,08],gpu1
SwitchName=top Switches=s[0-1]
"""


class Slurm(ImportCase):
    def test_levels_and_options(self):
        tree = self.tree(PLAIN)
        self.assertEqual(sorted(tree.hosts), ["gpu1", "n01", "n02", "n03", "n04", "n05", "n06", "n08"])
        self.assertEqual((tree.rates("n01"), tree.hops("n01", "n02"), tree.hops("n01", "gpu1")), ([12.5, 50], 2, 4))
        self.assertIn("12.5 GBps (--bandwidth)", self.notes)
        self.assertEqual(self.tree(PLAIN, options=["--taper=2", "--bandwidth=80Gbps"]).rates("n01"), [10, 20])
        tree = self.tree(PLAIN, options=["--backbone-bandwidth=3GBps", "--backbone-latency=1us"])
        self.assertEqual((tree.rates("n01"), tree.hops("n01", "gpu1")), ([12.5, 3], 6))

    def test_every_spelling_gives_the_same_platform(self):
        self.write("parts/leaves.conf", "".join(PLAIN.splitlines(True)[:2]))
        self.write("near.conf", PLAIN)
        spellings = [
            "\ufeff" + PLAIN.replace("\n", "\r\n"), PLAIN.replace("\n", "\r"), PLAIN.rstrip(), PLAIN.lower(),
            PLAIN.replace(" ", "\t").replace("\n", " # Nodes=x \\\n\n  "), PLAIN.replace("=", " = "),
            PLAIN.replace(" Nodes", " \\\n   Nodes").replace(",gpu", ",\\  # more\n  gpu"), PLAIN.replace(",", ", "),
            PLAIN.replace("n[05-06,08],gpu1", '"n[05-06] n08 gpu1 n08"'), PLAIN.replace("-", "–"),
            "".join(reversed(PLAIN.splitlines(True))), "INCLUDE parts/leaves.conf\nSwitchName=top Switches=s0,s1",
            "Include /no/such/folder/near.conf",
            PLAIN.replace(" Nodes", " Level=0 LinkSpeed=1 Nodes")
                 .replace("top ", "top Level=1 LinkSpeed=1 Nodes=n[01-06,08],gpu1 ")]
        expected = self.xml(PLAIN)
        for text in spellings:
            with self.subTest(text=text):
                self.assertEqual(self.xml(text), expected)

    def test_any_tree_keeps_its_distances(self):
        dice = random.Random(1)
        for _ in range(15):
            parents = [None] + [dice.randrange(max(0, i - 4), i) for i in range(1, dice.randint(2, 25))]
            lines, ways = [], {}
            for switch in range(len(parents)):
                children = [f"s{i}" for i, parent in enumerate(parents) if parent == switch]
                lines.append(f"SwitchName=s{switch} " + (f"Switches={','.join(children)}" if children else
                                                         f"Nodes=h{switch}n[0-{dice.randrange(20)}]"))
                ways[switch] = {switch} | ways.get(parents[switch], set())
            dice.shuffle(lines)
            tree = self.tree("\n".join(lines))
            leaves = [switch for switch in ways if switch not in parents]
            for a, b in ((a, b) for a in leaves for b in leaves if a < b):
                self.assertEqual(tree.hops(f"h{a}n0", f"h{b}n0"), 2 + len(ways[a] ^ ways[b]), lines)

    def test_several_parents_and_link_speeds(self):
        tree = self.tree("SwitchName=a Nodes=a[0-3] LinkSpeed=100\nSwitchName=b Nodes=b[0-3] LinkSpeed=100\n"
                         "SwitchName=c Nodes=c[0-1] LinkSpeed=200\n"
                         + "".join(f"SwitchName=spine{i} Switches=a,b,c LinkSpeed=50\n" for i in range(3)))
        self.assertEqual((tree.rates("a0"), tree.rates("c0"), tree.hops("a0", "c0")), ([12.5, 25], [25, 12.5], 4))
        self.assertIn("LinkSpeed=100", self.notes)

    def test_hosts_under_several_switches(self):
        tree = self.tree(PLAIN + "SwitchName=ethernet Nodes=n[01-06,08],gpu1")
        self.assertEqual((tree.rates("n01"), tree.hops("n01", "gpu1")), ([12.5, 50], 4))
        self.assertEqual(self.tree("SwitchName=a Nodes=n[1-4]\nSwitchName=b Nodes=n[1-4]").rates("n1"), [25])

    def test_parts_without_a_common_switch_are_joined(self):
        self.assertEqual(self.tree(PLAIN + "SwitchName=far Nodes=f[1-2]").hops("n01", "f1"), 5)
        self.assertIn("one more switch joins the 2 parts", self.notes)

    def test_blocks(self):
        blocks = "".join(f"BlockName=b{i}" + f" Nodes=b{i}n[0-3]" * (i != 2) + "\n" for i in range(6))
        tree = self.tree(blocks + "BlockSizes=3,6,12")
        self.assertEqual([tree.hops("b0n0", host) for host in ("b0n1", "b1n0", "b3n0", "b4n0")], [2, 4, 6, 8])
        self.assertEqual(self.tree(blocks).hops("b0n0", "b5n0"), 4)

    def test_refusals(self):
        for text, cause in [
                ("", "neither a topology.conf"), ("- topology: t", "scontrol show topology"),
                ("SwitchName=a", "no host"), (PLAIN + "SwitchName=s0 Nodes=x", "bad:4: 's0' is already defined"),
                (PLAIN + "SwitchName=t Switches=tops", "did you mean 'top'"), ("SwitchName=a Node=x", "'Nodes'"),
                ("SwitchName=a\nNodes=x", "bad:2: Nodes needs SwitchName"), ("SwitchName=a Nodes=x y", "'y' is not"),
                ("SwitchName=a Nodes=x[3-1]", "rising"), ("SwitchName=a Nodes=x[1-", "never closed"),
                ("SwitchName=a Nodes=<x>", "no host name"), ("SwitchName=a Nodes=x LinkSpeed=1G", "whole number"),
                ("SwitchName=a Nodes=x[0-999999999999]", "limit"), ("Include bad", "include itself"),
                ("Include gone", "no file 'gone'"), ("BlockName=a Nodes=x\nBlockSizes=4,12", "power of two"),
                ("RingName=r Nodes=x", "rings"), ("SwitchName=a\0", "UTF-16")]:
            with self.subTest(text=text):
                self.refuses(text, cause)

    def test_no_output_replaces_an_input(self):
        self.write("top.conf", "Include plain.conf")
        self.write("plain.conf", PLAIN)
        before = self.files(".")
        for options in ["-o", "top.conf"], ["-o", "plain.conf"], ["-o", "new.xml", "--hostfile", "top.conf"]:
            self.refused(["platform", "import", "top.conf", *options], "another file")
        self.assertEqual(self.files("."), before)

    def test_simgrid_takes_the_routes_of_the_tree(self):
        """Under both routings that the importer chooses from, and with names that XML or SimGrid could trip over."""
        for leaves in 2, 1100:
            tree = self.tree("".join(f"SwitchName=<{i}&--> Nodes=n{i}a,n{i}b\n" for i in range(leaves))
                             + f"SwitchName=n0a Switches=<[0-{leaves - 1}]&-->")
            route = self.collsim("platform", "show", "out.xml", "--format=json", "--route", "n0a", "n1b").stdout
            self.assertEqual([link["bandwidth"] for link in json.loads(route)["links"]], [12.5e9, 25e9, 25e9, 12.5e9])
            self.assertAlmostEqual(json.loads(route)["latency"] / HOP, tree.hops("n0a", "n1b"))

    def test_an_edited_tree_falls_back_on_its_routes(self):
        self.write("edited.xml", self.xml(PLAIN).replace('gw_src="router s0"', 'gw_src="n01"'))
        self.assertIn("no plain tree", self.collsim("platform", "topology", "edited.xml").stderr)

    def test_a_study_and_stock_smpirun_run_on_it(self):
        self.write("topology.conf", PLAIN)
        self.collsim("platform", "import", "topology.conf", "-o", "m.xml", "--hostfile", "m.hosts", "--per-host", "2")
        done = self.collsim(*self.words(np=16, format="csv"))
        self.assertNotIn("loopback", done.stderr)
        self.assertIn("recursive_doubling", done.stdout)
        done = subprocess.run([os.environ["SMPIRUN"], "-np", "16", "-platform", "m.xml", "-hostfile", "m.hosts",
                               os.environ["HELLO"]], check=True, capture_output=True, text=True)
        self.assertIn("rank 15 of 16 on n08", done.stdout)


if __name__ == "__main__":
    unittest.main()
