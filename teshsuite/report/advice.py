"""The report's commands are run as written, on an ordinary MPI program, and must deliver what its headline says."""
import json
import math
import os
import pathlib
import re
import unittest

from harness import AWKWARD, COLLSIM, SOURCE
from reading import ReportCase, seconds

BUILD = pathlib.Path(COLLSIM).parents[1]
SELECTORS = {"MPICH": "mpich", "Open MPI": "ompi", "MVAPICH2": "mvapich2", "Intel MPI": "impi"}


class Advice(ReportCase):
    def times(self, command, sizes):
        os.symlink(BUILD / "test/smpi/timed-calls", "program")
        printed = self.shell(f"{command} allreduce 1 {' '.join(map(str, sizes))}")
        os.remove("program")
        return [float(line.split()[1]) for line in printed.splitlines()]

    def gain_when_followed(self, page, sizes):
        """Gives the gain that the headline promises and the one that a program gets."""
        promised, library = re.search(r"([\d.]+)× as fast.*? as SMPI's imitation of ([\w ]+)", page.advice).groups()
        advised = page.command("simulate")
        usual = re.sub(r"--cfg=\S+|--rules=\S+|'--rules=.*rules\.json'",
                       f"--cfg=smpi/coll-selector:{SELECTORS[library]}", advised)
        gains = [theirs / ours for theirs, ours in zip(self.times(usual, sizes), self.times(advised, sizes))]
        return float(promised), math.prod(gains) ** (1 / len(sizes))

    def test_rules_with_a_plan_for_each_size(self):
        """An export may find plans that the study was not given, and so deliver more."""
        plans = "mixed:plan=x2-x4,mixed:plan=s2-s4,smpi:mpich,smpi:ompi"
        self.study(out=AWKWARD, np=8, sizes="8,32KiB", algorithms=plans, map_by="node")
        page = self.report(AWKWARD)
        self.assertIn("rules that choose by size: 2 algorithms", page.advice)
        self.shell(page.command("prepare"))
        promised, got = self.gain_when_followed(page, [8, 32768])
        self.assertGreater(promised, 1.2)
        self.assertGreater(got / promised, 0.97)
        for got_s, line in zip(self.times(page.command("simulate"), [8, 32768]), page.table("The fastest").values()):
            self.assertLess(got_s / seconds(line["time"]), 1.03)
        self.assertEqual(list(self.here.rglob("ran")), [])

    def test_each_real_mpi_gets_the_line_that_export_prints(self):
        """install/home runs those lines."""
        self.study(out="d", sizes=8, algorithms="ring")
        page = self.report()
        notes = self.shell(page.command("prepare") + " 2>&1")
        for mpi in "openmpi", "mpich":
            if (BUILD / f"lib/libcoll-pmpi-{mpi}.so").exists():
                self.assertIn(page.command(mpi), notes)

    def test_a_winner_that_rules_cannot_name_is_not_promised(self):
        self.study(out="d", np=8, sizes="64KiB", algorithms="smpi:rab_rdb,reduce_bcast,smpi:default")
        page = self.report()
        self.assertIn("The winner at 64 KiB is not one that a program can be given", page.advice)
        self.assertIn("A program gets reduce_bcast instead", page.text)

    def test_a_study_of_built_ins_alone(self):
        self.study(out="d", np=8, sizes="8,64KiB", algorithms="smpi:rdb,smpi:lr,smpi:impi", model="stock")
        page = self.report()
        size, unit = re.search(r" at (\d+) (\w+)\.", page.advice).groups()
        promised, got = self.gain_when_followed(page, [int(size) * {"B": 1, "KiB": 1024}[unit]])
        self.assertAlmostEqual(got / promised, 1, delta=0.03)

    def test_rules_that_cannot_choose_by_size(self):
        self.study(out="d", np=16, collective="gatherv", sizes="8,64KiB", hostfile=None,
                   algorithms="linear,knomial:radix=4,smpi:default", platform=SOURCE / "platforms/fattree.xml")
        page = self.report()
        name = re.search(r"use (\S+) at 8 B", page.advice)[1]
        self.assertIn("Other sizes have other winners", page.advice)
        self.shell(page.command("prepare"))
        rules = json.loads((self.here / "d/rules.json").read_text())["tables"][0]["sizes"]
        self.assertEqual([rule["algorithm"] for rule in rules], [name])

    def test_a_call_that_mpi_lacks(self):
        """The example program's blobs are uneven, so its time is only close."""
        rows = self.study(out="d", np=16, collective="aggregate", sizes=64, algorithms="levels:radix=0,flat")
        page = self.report()
        name = re.search(r'coll_aggregate\(context, "(.*?)"', page.text)[1]
        os.symlink(BUILD / "coll/programs/aggregate", "program")
        printed = self.shell(f"{page.command('prepare')}\n{page.command('simulate')} {name} 64")
        self.assertAlmostEqual(float(re.search(r"ok in (\S+)", printed)[1]) / rows[0]["time_s"], 1, delta=0.06)


unittest.main()
