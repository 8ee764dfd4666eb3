"""`collsim study --slurm` against a real Slurm."""
import json
import os
import re
import shutil
import signal
import subprocess
import unittest

import cluster
from harness import AWKWARD, COLLSIM, Case, wait_until


def queue():
    return cluster.ask("squeue", "--noheader", "--format=%F")


class Arrays(Case):
    def test_equals_the_plain_run_though_a_task_is_lost(self):
        name = AWKWARD + "\n#SBATCH --hold\n"
        shutil.copy("m.xml", name + ".xml")
        shutil.copy("m.hosts", name + ".hosts")
        points = {"np": "4,6", "sizes": "8,1KiB,64KiB", "algorithms": None}
        self.write("lose-1", "")
        words = self.words("--slurm", "--", "--comment=passed on", "-p", "short", platform=name + ".xml",
                           hostfile=name + ".hosts", out=name, tasks=2, **points)
        done = self.collsim(*words)
        self.assertEqual(json.loads(done.stdout), self.study(**points))
        jobs = re.findall(r"submitted job (\d+): (.*)", done.stderr)
        self.assertEqual([size for _, size in jobs], ["6 points in 2 tasks", "3 points in 2 tasks"])
        self.assertIn("Comment=passed on", cluster.ask("scontrol", "show", "job", jobs[0][0]))
        self.assertEqual(list(self.here.rglob("ran")), [])
        again = self.collsim(*words)
        self.assertEqual((again.stdout, again.stderr), (done.stdout, ""))

    def test_a_backslash_in_the_directory(self):
        self.assertEqual(self.study("--slurm", out="a\\b%j"), self.study())

    def start_held(self, **changes):
        run = subprocess.Popen([COLLSIM, *self.words("--slurm", "--", "--hold", out="d", **changes)], text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(run.kill)
        wait_until((self.here / "d/collsim-slurm/job").exists, "the job")
        return run

    def test_ctrl_c_cancels_the_job(self):
        run = self.start_held(jobs=2, memory="1GiB")
        self.assertRegex(cluster.ask("scontrol", "show", "job", queue()), r"(?s)CPUs/Task=2.*MinMemoryNode=1280M")
        run.send_signal(signal.SIGINT)
        self.assertIn("cancelled job", run.communicate()[1])
        wait_until(lambda: not queue(), "an empty queue")

    def test_a_job_outlives_its_command(self):
        first = self.start_held()
        first.kill()
        first.communicate()
        second = self.start_held()
        self.assertIn(f"submitted job {queue()}; waiting", second.stderr.readline())
        cluster.ask("scontrol", "release", queue())
        output, notes = second.communicate()
        self.assertEqual((json.loads(output), notes), (self.study(), ""))

    def test_it_gives_up_on_tasks_that_always_fail(self):
        self.write("lose-all", "")
        message = self.collsim(*self.words("--slurm", out="d", tasks=1), status=1).stderr
        self.assertRegex(message, r"3 jobs in a row added no point, and 2 are still missing; .*_0\.log ends: .+")

    def test_bad_options(self):
        done = self.collsim(*self.words("--slurm", "--", "-p", "no", out="d"), status=1)
        self.assertIn("invalid partition", done.stderr)
        self.refused(self.words("--slurm"), "needs --out")
        self.refused(self.words("--slurm", out="d", tasks=0), "give 1 to")
        self.refused(self.words("--slurm", "--", "--array=1-2", out="d"), "leave it out")
        self.refused(self.words("--", "--time=1", out="d"), "add --slurm")
        done = self.collsim(*self.words("--slurm", out="d"), status=2, env={**os.environ, "PATH": str(self.here)})
        self.assertIn("needs sbatch", done.stderr)


with cluster.running():
    unittest.main()
