"""Launchers that fail, hang, are interrupted, or label and cut their lines."""
import json
import os
import signal
import subprocess
import unittest

from harness import COLLSIM, wait_until
from jobs import SIMULATED, STAR, JobCase

# It runs the rest of its words, and notes each heat that it is given. At the first line of a race that matches the file
# "trouble" it starts a daemon, complains, and does as that file's second line says. The file is used up by that.
UNRELIABLE = """#!/usr/bin/env python3
import json, os, pathlib, subprocess, sys, time
trouble = pathlib.Path("trouble")
if sys.argv[-1].endswith(".json"):
    with open("heats", "a") as log:
        print(*(heat["bytes"] for heat in json.load(open(sys.argv[-1]))["heats"]), file=log)
for line in subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True).stdout.splitlines():
    print(line, flush=True)
    if trouble.exists() and trouble.read_text().splitlines()[0] in line:
        action = trouble.read_text().splitlines()[1]
        subprocess.Popen(["sh", "-c", "trap '' TERM INT HUP; sleep 600 &"], start_new_session=True).wait()
        print("node 7 is on fire", file=sys.stderr, flush=True)
        trouble.unlink()
        if action == "hang":
            time.sleep(600)
        os._exit(int(action))
"""
AFTER_FIRST_HEAT = '"race":"ended"'

# As `srun -l` and `mpirun --tag-output` treat a line that they read in pieces.
LABELLING = """#!/usr/bin/env python3
import subprocess, sys
label, joint = {"slurm": (" 0: ", "\\n 0: "), "openmpi": ("[1,0]<stdout>:", "[1,0]<stdout>:")}[sys.argv[1]]
for line in subprocess.run(sys.argv[2:], stdout=subprocess.PIPE, text=True).stdout.splitlines():
    print(label + joint.join(line[at:at + 37] for at in range(0, len(line), 37)))
"""


class Launchers(JobCase):
    launcher = ["./unreliable", *SIMULATED]

    def setUp(self):
        super().setUp()
        for name, text in ("unreliable", UNRELIABLE), ("labelling", LABELLING):
            self.write(name, text)
            os.chmod(name, 0o755)

    def assert_resumes(self, *more):
        self.assert_all_right(self.study("--out=s", *more))
        self.assertEqual((self.here / "heats").read_text().splitlines(), ["8 1024", "1024"])

    def check_failure(self, action, cause, *more):
        self.write("trouble", f"{AFTER_FIRST_HEAT}\n{action}")
        said = self.collsim(*self.words("--out=s", *more), status=1).stderr
        self.assertIn(cause, said)
        self.assertIn("node 7 is on fire", said)
        self.assertEqual(self.processes(), [])
        self.assert_resumes()

    def test_failure(self):
        self.check_failure(9, "./unreliable failed with status 9")

    def test_early_end(self):
        self.check_failure(0, "./unreliable ended before the job's last result")

    def test_hang(self):
        self.check_failure("hang", "./unreliable hung", "--timeout=4s")

    def test_a_job_that_hangs_after_its_last_result_is_stopped_and_counts(self):
        self.write("lingering", '#!/bin/sh\n"$@"\ncase "$*" in *.json) sleep 600 ;; esac\n')
        os.chmod("lingering", 0o755)
        self.assert_all_right(self.study(launcher=["./lingering", *SIMULATED]))
        self.assertEqual(self.processes(), [])

    def interrupt(self, number, *more):
        self.write("trouble", f"{AFTER_FIRST_HEAT}\nhang")
        with subprocess.Popen([COLLSIM, *self.words(*more)], stderr=subprocess.PIPE, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as command:
            wait_until(lambda: not os.path.exists("trouble") and
                       any("ended" in path.read_text() for path in self.here.rglob("*.results")), "the first heat")
            command.send_signal(number)
            said = command.communicate(timeout=60)[1]
        self.assertEqual(command.returncode, -number)
        wait_until(lambda: not self.processes(), "all processes to end")
        return said

    def test_sigint(self):
        self.assertIn("node 7 is on fire", self.interrupt(signal.SIGINT, "--out=s"))
        self.assert_resumes()

    def test_sigterm(self):
        self.assertIn("node 7 is on fire", self.interrupt(signal.SIGTERM, "--out=s"))
        self.assert_resumes()

    def test_sigkill(self):
        self.interrupt(signal.SIGKILL, "--out=s")
        self.assert_resumes()

    def test_no_file_is_left_without_a_directory(self):
        self.interrupt(signal.SIGKILL)
        self.assertEqual(list(self.here.glob(".collsim*")), [])

    def test_a_plugin_is_not_blamed_for_the_launcher(self):
        self.write("trouble", "plugin:star_allreduce\n1")
        done = self.collsim(*self.words(f"--plugin={STAR}"))
        self.assertIn("node 7 is on fire", done.stderr)
        self.assertEqual({row["status"] for row in json.loads(done.stdout)}, {"ok"})

    def test_labels(self):
        plain = self.study(launcher=SIMULATED)
        for style in "slurm", "openmpi":
            self.assertEqual(self.study(launcher=["./labelling", style, *SIMULATED]), plain)

    def test_no_job(self):
        self.refused(self.words(launcher=["no-such-launcher"]), "there is no such program")
        self.assertIn("true ended before", self.collsim(*self.words(launcher=["true"]), status=1).stderr)
        self.assertIn("no partition", self.collsim(
            *self.words("--out=s", launcher=["sh", "-c", "printf 'no partition'; exit 1"]), status=1).stderr)
        self.assertFalse(os.path.exists("s"))


unittest.main()
