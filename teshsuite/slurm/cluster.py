"""A real Slurm with one node. It lives in namespaces of its own, so it can neither see nor disturb another."""
import contextlib
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

from harness import wait_until

SETTINGS = """ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
TaskProlog={home}/prolog
Prolog={home}/node-prolog
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2 RealMemory=8000
PartitionName=short Nodes=localhost Default=YES State=UP
PartitionName=brief Nodes=localhost MaxTime=1 State=UP
PartitionName=closed Nodes=localhost State=DOWN
"""

# A task dies before it starts if the directory that it was submitted from has a file lose-N, or lose-all.
PROLOG = """#!/bin/sh
cd "$SLURM_SUBMIT_DIR" || exit 0
! rm "lose-$SLURM_ARRAY_TASK_ID" 2>/dev/null && ! [ -e lose-all ]
"""

# With a file fail-launch beside it, the node fails to launch one job. Slurm then holds the job and drains the node.
NODE_PROLOG = """#!/bin/sh
! /bin/rm "${0%/*}/fail-launch" 2>/dev/null
"""


def fail_next_launch():
    pathlib.Path(os.environ["SLURM_CONF"]).with_name("fail-launch").touch()


def skip(reason):
    print(f"Skipped: {reason}.")
    sys.exit(77)


def enter_namespaces():
    """Starts this program again inside them."""
    if os.geteuid() != 0:
        skip("only root can start a Slurm in namespaces of its own")
    if os.environ.get("COLLSIM_TEST_PROCESS") != str(os.getpid()):
        if subprocess.run(["unshare", "-n", "-u", "true"], capture_output=True).returncode != 0:
            skip("this system does not let root make a network namespace")
        environment = {key: value for key, value in os.environ.items() if not key.startswith(("SLURM", "SBATCH"))}
        environment["COLLSIM_TEST_PROCESS"] = str(os.getpid())
        environment["PATH"] += ":/usr/sbin:/sbin"
        os.execve(shutil.which("unshare"), ["unshare", "-n", "-u", sys.executable, "-B", *sys.argv], environment)
    for command in "ip link set lo up", "ip address add 127.0.0.2/8 dev lo", "hostname localhost":
        subprocess.run(command.split(), check=True)


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@contextlib.contextmanager
def daemon(home, *command):
    with open(home / f"{command[0]}.out", "w+") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            yield
        except AssertionError:
            print((home / f"{command[0]}.out").read_text(), file=sys.stderr)
            raise
        finally:
            process.terminate()


@contextlib.contextmanager
def running():
    enter_namespaces()
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as daemons:
        home = pathlib.Path(folder)
        home.chmod(0o755)
        for name, content, mode in (("munge.key", os.urandom(128), 0o600), ("prolog", PROLOG.encode(), 0o755),
                                    ("node-prolog", NODE_PROLOG.encode(), 0o755),
                                    ("slurm.conf", SETTINGS.format(home=home).encode(), 0o644)):
            (home / name).write_bytes(content)
            (home / name).chmod(mode)
        os.environ["SLURM_CONF"] = str(home / "slurm.conf")
        daemons.enter_context(daemon(home, "munged", "--foreground", f"--socket={home}/munge.socket",
                                     *(f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed"))))
        wait_until((home / "munge.socket").exists, "munged")
        daemons.enter_context(daemon(home, "slurmctld", "-D"))
        daemons.enter_context(daemon(home, "slurmd", "-D"))
        wait_until(lambda: ask("sinfo", "--noheader", "--format=%T") == "idle", "the node")
        daemons.callback(ask, "scancel", "--user=root")
        yield
