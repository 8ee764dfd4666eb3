"""A study that is killed, runs out of disk or runs twice at once ends like an unbroken one."""
import glob
import json
import os
import random
import signal
import subprocess
import time
import unittest

from harness import COLLSIM, Case, wait_until

POINTS = {"np": "3,4,6", "sizes": "8,1KiB,64KiB", "algorithms": None}


class Resume(Case):
    def start(self, **changes):
        return subprocess.Popen([COLLSIM, *self.words(**{**POINTS, **changes})], stdout=subprocess.PIPE,
                                start_new_session=True)

    def test_twenty_kills(self):
        began = time.monotonic()
        plain = self.study(**POINTS)
        length = time.monotonic() - began
        dice = random.Random(1)
        kills, studies, resumed = 0, 0, 0
        while kills < 20:
            kept = len(glob.glob(f"{studies}/points/*.json"))
            with self.start(out=studies, jobs=dice.choice([1, 2, 3])) as run:
                try:
                    output, _ = run.communicate(timeout=dice.uniform(0, length / 2))
                except subprocess.TimeoutExpired:
                    dice.choice([os.kill, os.killpg])(run.pid, signal.SIGKILL)
                    kills += 1
                    resumed += kept > 0
                    continue
            self.assertEqual(json.loads(output), plain)
            studies += 1
        self.assertEqual(self.study(out=studies, **POINTS), plain)
        self.assertGreater(resumed, 0, "no run that was killed had points to resume from")

    def test_ctrl_c_leaves_only_whole_points(self):
        with self.start(out="d") as run:
            wait_until(lambda: glob.glob("d/points/*.json"), "a point")
            os.killpg(run.pid, signal.SIGINT)
        self.assertEqual(run.returncode, -signal.SIGINT)
        for name, (text, _) in self.files("d/points").items():
            self.assertRegex(name, r"^\d+-\d+\.json$")
            self.assertTrue(json.loads(text)["rows"])

    def test_a_simulation_that_was_killed_runs_again(self):
        """Batch systems signal a job's processes one by one, so a study may outlive a simulation and record it."""
        slow = {"np": 16, "sizes": "1MiB", "algorithms": "segmented_ring:segment=1KiB"}
        plain = self.study(**slow)
        for number in signal.SIGKILL, signal.SIGTERM:
            with self.start(out=int(number), **slow) as run:
                while run.poll() is None:
                    for simulation in (grandchild for child in children(run.pid) for grandchild in children(child)):
                        send(simulation, number)
                    time.sleep(0.005)
                self.assertNotEqual(json.load(run.stdout)[0]["status"], "ok")
            self.assertEqual(self.study(out=int(number), **slow), plain)

    def test_two_at_once(self):
        few = {"algorithms": "ring,smpi:rdb"}
        runs = [self.start(out="d", **few) for _ in range(3)]
        outputs = [json.loads(run.communicate()[0]) for run in runs]
        self.assertEqual(outputs, [self.study(**{**POINTS, **few})] * 3)

    def test_two_different_at_once(self):
        runs = {op: self.start(out="d", np=4, op=op) for op in ("sum", "noncommutative")}
        outputs = {op: run.communicate()[0] for op, run in runs.items()}
        self.assertEqual(sorted(run.returncode for run in runs.values()), [0, 2])
        op = next(op for op in runs if outputs[op])
        self.assertEqual(json.loads(outputs[op]), self.study(**{**POINTS, "np": 4, "op": op}))

    @unittest.skipIf(subprocess.run(["unshare", "-m", "true"], capture_output=True).returncode != 0,
                     "only root can mount a small disk")
    def test_a_full_disk(self):
        """The disk grows a page at a time, so each write in turn is the one that fails."""
        os.mkdir("disk")
        script = """mount -t tmpfs -o size=4k tmpfs disk
                    for size in $(seq 8 4 400); do "$@" && exit; mount -o remount,size=${size}k disk; done; exit 1"""
        done = subprocess.run(["unshare", "-m", "sh", "-c", script, "sh", COLLSIM, *self.words(np="4,6", out="disk/d")],
                              capture_output=True, text=True)
        self.assertEqual(json.loads(done.stdout), self.study(np="4,6"))
        for name in "m.xml", "m.hosts", "4-8.json", "6-1024.json":
            self.assertIn(f"{name}: No space left on device; make room and repeat", done.stderr)


def children(process):
    return subprocess.run(["pgrep", "-P", str(process)], capture_output=True, text=True).stdout.split()


def send(process, number):
    try:
        os.kill(int(process), number)
    except ProcessLookupError:
        pass


unittest.main()
