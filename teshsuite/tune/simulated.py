"""Usage: simulated.py BUILD_DIR. Tunes simulated machines, and runs a program by the rules."""
import json
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = sys.argv.pop(1)
COLLSIM = f"{BUILD}/bin/collsim"
PROGRAM = f"{BUILD}/test/smpi/timed-calls"
CALLS = ["--collective", "allreduce", "--sizes", "16KiB,64KiB"]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.collsim("platform", "generate", "cabinets", "--shape", "2x3", "--taper", "3", "-o", "m.xml",
                     "--hostfile", "all")
        self.hosts = [line.split(":")[0] for line in (self.folder / "all").read_text().split()]
        self.job = self.launcher("job", self.hosts[::2] + self.hosts[1::2])

    def collsim(self, *words, status=0, **options):
        done = subprocess.run([COLLSIM, *map(str, words)], cwd=self.folder, text=True, capture_output=True, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def launcher(self, name, hosts):
        (self.folder / name).write_text("\n".join(hosts) + "\n")
        return [COLLSIM, "exec", "--platform", "m.xml", "--hostfile", name, "-n", len(hosts)]

    def run_program(self, launcher, size, *options):
        done = self.collsim(*launcher[1:], *options, PROGRAM, "allreduce", 1, size, env={"COLL_VERBOSE": "1"})
        return float(done.stdout.split()[1]), done.stderr

    def gain(self, launcher, size):
        return self.run_program(launcher, size)[0] / self.run_program(launcher, size, "--rules", "out/rules.json")[0]


class Rules(Case):
    def test_a_platform_alone_gives_rules_for_other_allocations(self):
        self.collsim("tune", "--platform", "m.xml", "--per-host", 2, "--mpi", "smpi", *CALLS, "--out", "out")
        a, b, c, d, e, f = self.hosts
        for hosts in [a, a, b, b, c, c, d, d, e, e, f, f], [f, a, d, a, f], [b, e, c], [c, c]:
            with self.subTest(hosts):
                self.assertGreater(self.gain(self.launcher("other", hosts), 24000), 1.1)
        _, said = self.run_program(self.job, 1 << 20, "--rules", "out/rules.json")
        self.assertIn("the MPI library", said)

    def test_ranks_refine_a_poor_candidate_alike_and_only_if_the_rules_say_so(self):
        self.collsim("tune", "--platform", "m.xml", "--np", 2, "--sizes", 8, "--collective", "reduce", "--out", "out")
        rules = json.loads((self.folder / "out/rules.json").read_text())
        poor = "mixed:plan=x16:segments=1:ports=1"
        rules["tables"] = [{"collective": "allreduce", "sizes": [{"from": 0, "candidates": [[poor, []]]}]}]
        runs = []
        for refine in False, True:
            (self.folder / "poor.json").write_text(json.dumps({**rules, "refine": refine}))
            runs.append(self.run_program(self.launcher("odd", self.hosts[1:] * 3), 65536, "--rules", "poor.json"))
        self.assertIn(poor, runs[0][1])
        self.assertGreater(runs[0][0], 2 * runs[1][0])

    def test_with_no_time_sizes_borrow_their_neighbours_candidates(self):
        printed = self.collsim("tune", "--platform", "m.xml", "--per-host", 8, "--mpi", "smpi", "--collective",
                               "allreduce", "--sizes", "2KiB..64KiB", "--time", "1s", "--out", "out").stdout
        gains = re.findall(r"^allreduce .* (\S+)x  \S+$", printed, re.MULTILINE)
        self.assertEqual([float(gain) > 1.5 for gain in gains], [True] * 6, printed)

    def test_a_launcher_and_a_profile_give_rules_and_the_programs_gain(self):
        self.collsim(*self.job[1:], PROGRAM, "allreduce", 5, 65536, env={"COLL_PROFILE": "profile"})
        printed = self.collsim("tune", "--profile", "profile", "--out", "out", "--", *self.job).stdout
        self.assertRegex(printed, r"The program took .* as fast")
        library, ours, gain = re.search(r"allreduce +64 KiB +(\S+) us +(\S+) us +(\S+)x", printed).groups()
        self.assertAlmostEqual(float(gain) / self.gain(self.job, 65536), 1, delta=0.03)
        line = shlex.split(printed.splitlines()[-1])
        self.assertAlmostEqual(self.run_program(line[:-1], 65536)[0] / float(ours), 1e-6, delta=0.03e-6)
        self.assertIn(self.hosts[0], (self.folder / "out/report.html").read_text())

    def test_a_wrong_platform_is_fitted_again_and_the_machine_decides(self):
        self.collsim("platform", "generate", "crossbar", "--shape", 8, "-o", "flat.xml")
        done = self.collsim("tune", *CALLS, "--platform", "flat.xml", "--out", "out", "--", *self.job)
        self.assertIn("fitting it again", done.stderr)
        self.assertGreater(self.gain(self.job, 65536), 1.1)
        self.collsim("platform", "check", "out/platform.xml")

    def test_every_collective_gets_a_file_that_the_drop_in_reads(self):
        listed = json.loads(self.collsim("list", "--format", "json").stdout)
        names = sorted({row["collective"] for row in listed} - {"aggregate"})
        self.collsim("tune", "--collective", ",".join(names), "--sizes", "4KiB", "--out", "out", "--",
                     *self.launcher("few", self.hosts[2:4]))
        tables = json.loads((self.folder / "out/rules.json").read_text())["tables"]
        self.assertEqual(sorted({table["collective"] for table in tables}), names)
        self.run_program(self.job, 4096, "--rules", "out/rules.json")


class Steps(Case):
    def test_a_failed_launch_resumes(self):
        script = self.folder / "launch"
        script.write_text('#!/bin/sh\necho "$*" >>launches\n'
                          '[ "$(wc -l <launches)" = 3 ] && echo node failure >&2 && exit 1\nexec "$@"\n')
        script.chmod(0o755)
        words = ["tune", *CALLS, "--out", "out", "--", "./launch", *self.job]
        self.assertIn("node failure", self.collsim(*words, status=1).stderr)
        self.assertIn("resuming", self.collsim(*words).stderr)
        launches = (self.folder / "launches").read_text().splitlines()
        self.assertEqual(launches[2], launches[3])
        self.assertEqual(len(set(launches)), len(launches) - 1)

    def test_the_user_may_run_each_step(self):
        (self.folder / "net.json").write_text(self.collsim(*self.job[1:], f"{BUILD}/bin/coll-measure-smpi").stdout)
        words = [COLLSIM, "tune", *CALLS, "--measured", "net.json", "--mpi", "smpi", "--out", "out"]
        races = 0
        while (done := subprocess.run(words, cwd=self.folder, text=True, capture_output=True)).returncode == 3:
            plan, _, results = shlex.split(done.stderr.splitlines()[-1])[-3:]
            Path(results).write_text(self.collsim(*self.job[1:], f"{BUILD}/bin/coll-race-smpi", plan).stdout)
            races += 1
            self.assertLessEqual(races, 9)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertGreater(self.gain(self.job, 65536), 1.1)

    def test_bad_input_is_refused_and_loses_nothing(self):
        (self.folder / "mine").mkdir()
        (self.folder / "mine/rules.json").write_text("mine")
        for words, said in [("--platform m.xml", "--out"), ("--out out", "give a launcher"),
                            ("--platform m.xml --out mine", "would be replaced"),
                            ("--platform m.xml --out out --np 7", "6 slots"),
                            ("--platform m.xml --out out --collective aggregate", "no such call"),
                            ("--platform m.xml --out out --sizes 1x", "--sizes"),
                            ("--platform m.xml --out out --time soon", "--time"),
                            ("--platform m.xml --out out --profile m.xml", "--profile"),
                            ("--platform m.xml --out out --mpi lam", "--mpi"),
                            ("--out out --np 2 -- true", "leave out"), ("--out out -- no-such-launcher", "no such")]:
            with self.subTest(words):
                self.assertIn(said, self.collsim("tune", *words.split(), status=2).stderr)
                self.assertFalse((self.folder / "out").exists())
        self.assertEqual((self.folder / "mine/rules.json").read_text(), "mine")


unittest.main()
