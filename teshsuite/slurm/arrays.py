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

    def test_a_sweep_with_late_ranks(self):
        self.write("late.txt", "0 0 40us 0")
        sweep = {"arrival": "late.txt", "vary": "latency=9x", "sizes": "8"}
        self.assertEqual(self.study("--slurm", out="d", **sweep), self.study(**sweep))

    def start(self, *sbatch_options, **changes):
        run = subprocess.Popen([COLLSIM, *self.words("--slurm", "--", *sbatch_options, **changes)], text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(run.kill)
        return run

    def start_held(self, **changes):
        run = self.start("--hold", out="d", **changes)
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
        self.assertEqual(json.loads(output), self.study())
        self.assertNotIn("submitted", notes)

    def test_it_gives_up_on_tasks_that_always_fail(self):
        self.write("lose-all", "")
        message = self.collsim(*self.words("--slurm", out="d", tasks=1), status=1).stderr
        self.assertRegex(message, r"3 jobs in a row added no point, and 2 are still missing; .*_0\.log ends: .+")

    def test_jobs_that_do_not_start(self):
        failed = cluster.ask("sbatch", "--parsable", "--output=/dev/null", "--wrap=false")
        held, closed = self.start("--hold", out="held"), self.start("-p", "closed", out="closed")
        impossible = {"PartitionTimeLimit": self.start("-p", "brief", "--time=5", out="long"),
                      "DependencyNeverSatisfied": self.start(f"--dependency=afterok:{failed}", out="after")}
        for reason, run in impossible.items():
            self.assertRegex(run.communicate(timeout=60)[1], rf"can never start job \d+: pending \({reason}\)")
            self.assertEqual(run.returncode, 1)
        self.assertEqual(self.study("--slurm", out="long"), self.study())

        self.assertRegex(held.communicate(timeout=60)[1], r"is held: pending \(JobHeld\w+\)")
        self.assertEqual(held.returncode, 1)
        cluster.ask("scontrol", "release", (self.here / "held/collsim-slurm/job").read_text())
        resumed = self.collsim(*self.words("--slurm", out="held"))
        self.assertEqual(json.loads(resumed.stdout), self.study())
        self.assertNotIn("note: submitted", resumed.stderr)

        # A partition may open again, so this one is still waiting.
        closed.terminate()
        self.assertRegex(closed.communicate()[1], r"0 of 2 points, pending \(PartitionDown\)\n(.*\n)*.*cancelled job")
        wait_until(lambda: not queue(), "an empty queue")

    def test_a_task_that_failed_to_launch_is_submitted_again(self):
        cluster.fail_next_launch()
        run = self.start(out="d", tasks=1)
        wait_until(lambda: "drain" in cluster.ask("sinfo", "--noheader", "--format=%T"), "the failure")
        cluster.ask("scontrol", "update", "node=localhost", "state=resume")
        output, notes = run.communicate(timeout=60)
        self.assertRegex(notes, "cancelled job .*requeued.held")
        self.assertEqual(json.loads(output), self.study())

    def test_tasks_use_their_own_memory_inside_an_allocation(self):
        words = self.words("--slurm", "--", "--mem-per-cpu=400M", out="d", tasks=1)
        subprocess.run(["salloc", "--mem=4000M", COLLSIM, *words], check=True, capture_output=True, timeout=60)
        self.assertEqual(json.loads((self.here / "d/points/4-8.json").read_text())["memory"], 300 << 20)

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
