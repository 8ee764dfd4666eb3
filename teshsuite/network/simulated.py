#!/usr/bin/env python3
"""Usage: simulated.py BUILD_DIR. Measures generated machines under `collsim exec`, and reads the result as users do."""
import csv
import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import groups

BUILD = sys.argv.pop(1)
COLLSIM = f"{BUILD}/bin/collsim"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def collsim(self, *words, status=0):
        done = subprocess.run([COLLSIM, *map(str, words)], cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr if status else done.stdout

    def make_machine(self, options, per_host=1, left_out=0):
        """Gives the launcher of a job whose ranks are scattered over it."""
        self.collsim("platform", "generate", *options.split(), "-o", "true.xml", "--hostfile", "all")
        self.hosts = [line.split(":")[0] for line in (self.folder / "all").read_text().split()]
        random.Random(options).shuffle(self.hosts)
        self.hosts = self.hosts[left_out:]
        (self.folder / "job").write_text("\n".join(self.hosts * per_host) + "\n")
        return [COLLSIM, "exec", "--platform", "true.xml", "--hostfile", "job", "-n", len(self.hosts) * per_host]

    def discover(self, *machine, **job):
        self.collsim("measure", "-o", "net.json", "--", *self.make_machine(*machine, **job))
        self.collsim("platform", "import", "net.json", "-o", "found.xml", "--hostfile", "found")
        self.assertEqual((self.folder / "found").read_text(), (self.folder / "job").read_text())
        return json.loads((self.folder / "net.json").read_text())

    def parts(self, platform):
        return groups.parts_of_topology(groups.topology(COLLSIM, self.folder / platform), self.hosts)

    def assert_same_times(self, platform, tolerance, algorithm="ring"):
        def times(file):
            rows = self.collsim("run", "--platform", file, "--hostfile", "job", "--collective", "allreduce",
                                "--np", len((self.folder / "job").read_text().split()),
                                "--algorithm", algorithm, "--sizes", "1KiB,4MiB", "--format", "csv")
            return [float(row["time_s"]) for row in csv.DictReader(rows.splitlines())]
        for true, found in zip(times("true.xml"), times(platform), strict=True):
            self.assertAlmostEqual(found / true, 1, delta=tolerance)


class Machines(Case):
    def test_trees_give_back_their_groups_and_times(self):
        for options, job in [("cabinets --shape 3x6 --taper 3 --backbone-latency 0", {"per_host": 2, "left_out": 2}),
                             ("fattree --shape 2x3x4 --taper 4 --bandwidth 400Gbps", {}),
                             ("cabinets --shape 4x4 --taper 1 --bandwidth 1Gbps --latency 20us", {})]:
            with self.subTest(options):
                found = self.discover(options, **job)
                self.assertTrue(self.parts("true.xml"))
                self.assertEqual(self.parts("found.xml"), self.parts("true.xml"))
                self.assertEqual(len({(h["bandwidth"], h["latency"]) for h in found["hierarchy"]["hosts"]}), 1)
                self.assert_same_times("found.xml", 0.05)

    def test_the_top_of_a_partly_used_fat_tree_is_its_own(self):
        self.make_machine("fattree --shape 3x2x3")
        (self.folder / "job").write_text("".join(f"n{host}\n" for host in [0, 1, 2, 3, 4, 5, 6, 7, 12, 13]))
        self.collsim("measure", "-o", "net.json", "--", COLLSIM, "exec", "--platform", "true.xml", "--hostfile", "job",
                     "-n", 10)
        switches = json.loads((self.folder / "net.json").read_text())["hierarchy"]["switches"]
        self.assertEqual([switch["switch"] for switch in switches[1:]].count(0), 3)

    def test_no_group_is_invented(self):
        for options in ["crossbar --shape 24", "torus --shape 12"]:
            with self.subTest(options):
                self.assertEqual(len(self.discover(options)["hierarchy"]["switches"]), 1)

    def test_backbones_tori_and_dragonflies_give_back_their_times(self):
        for options, left_out, sides in [("backbone --shape 11", 0, None), ("torus --shape 3x4x5", 20, [3, 4, 5]),
                                         ("dragonfly --shape 3x2x3x2", 6, [2, 3, 2, 3])]:
            with self.subTest(options):
                found = self.discover(options, left_out=left_out)
                self.assertEqual(found["hierarchy"].get("lattice", {}).get("sides"), sides)
                self.assert_same_times("found.xml", 0.03 if left_out == 0 else 0.15, "recursive_doubling")

    def test_a_lattice_that_no_cluster_can_name_is_one_switch(self):
        whole = json.dumps(self.discover("torus --shape 3x3"))
        (self.folder / "named.json").write_text(whole.replace('"n4"', '"login"'))
        self.assertNotIn("TORUS", self.collsim("platform", "import", "named.json"))
        for old, new in [('"sides": [3', '"sides": [2'), ('"places": [', '"places": [8, '), ('"torus"', '"dragonfly"')]:
            (self.folder / "bad.json").write_text(whole.replace(old, new))
            self.assertIn("lattice", self.collsim("platform", "import", "bad.json", status=2))

    def test_the_smallest_jobs(self):
        for hosts, per_host in [(1, 2), (2, 1), (3, 1)]:
            with self.subTest(hosts=hosts):
                self.discover(f"crossbar --shape {hosts}", per_host=per_host)
                self.assert_same_times("found.xml", 0.05)

    def test_costs_alone_correct_a_platform(self):
        launcher = self.make_machine("crossbar --shape 4 --latency 3us --overhead 1us --bandwidth 5GBps", per_host=2)
        self.collsim("measure", "--costs-only", "-o", "net.json", "--", *launcher)
        self.assertIn("has only costs", self.collsim("platform", "import", "net.json", status=2))
        self.collsim("platform", "generate", "crossbar", "--shape", "6", "-o", "guess.xml")
        self.collsim("platform", "fit", "guess.xml", "--to", "net.json", "-o", "fitted.xml")
        self.assert_same_times("fitted.xml", 0.05)
        self.collsim("platform", "generate", "crossbar", "--shape", "6", "--prefix", "x", "-o", "other.xml")
        self.assertIn("does not have", self.collsim("platform", "fit", "other.xml", "--to", "net.json", status=2))


class Files(Case):
    def test_a_run_by_hand_opens_however_it_was_saved(self):
        launcher = self.make_machine("cabinets --shape 2x2 --taper 2")
        text = self.collsim(*launcher[1:], f"{BUILD}/bin/coll-measure-smpi")
        platforms = set()
        for saved in [text, "\ufeff" + text.replace("\n", "\r\n"), f"Loading modules\n{text}Job 7 ended\n"]:
            (self.folder / "net.json").write_bytes(saved.encode())
            platforms.add(self.collsim("platform", "import", "net.json"))
        self.assertEqual(len(platforms), 1)

    def test_damage_is_refused_with_its_place(self):
        whole = json.dumps(self.discover("cabinets --shape 2x2 --taper 2"))
        for old, new, cause in [('"version": 1', '"version": 2', "version 1"), (whole[-40:], "", "whole result"),
                                ('"switch": 0', '"switch": 9', "listed before"), ('"n1"', '"n0"', "name of its own"),
                                ('"bandwidth": ', '"bandwidth": -', "impossible"),
                                ('"bytes": 16', '"bytes": 1', "rise"),
                                ('"host_of_rank": [0', '"host_of_rank": [4', "host_of_rank")]:
            with self.subTest(cause):
                (self.folder / "bad.json").write_text(whole.replace(old, new, 1))
                self.assertIn(cause, self.collsim("platform", "import", "bad.json", status=2))

    def test_a_job_that_cannot_measure_says_why(self):
        self.assertIn("one rank", self.collsim("measure", "--", *self.make_machine("crossbar --shape 1"), status=1))
        self.assertIn("before the job's last", self.collsim("measure", "--mpi", "smpi", "--", "true", status=1))
        self.collsim("measure", "-o", "job", "--", *self.make_machine("crossbar --shape 2"), status=2)


unittest.main()
