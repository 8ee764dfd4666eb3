#!/usr/bin/env python3
"""However a study is stopped, it leaves no process and no file. Usage: interrupt.py BUILD_DIR"""
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLLSIM = Path(sys.argv[1]).resolve() / "bin/collsim"
PLATFORM = Path(__file__).resolve().parents[2] / "platforms/fattree.xml"
ENDLESS = ["--per-host", "4", "--np", "256", "--collective", "allreduce", "--sizes", "64KiB", "--jobs", "2",
           "--algorithms", "smpi:rab1,smpi:rab2", "--timeout", "1h"]


def living(session):
    found = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, owner = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        found += int(owner) == session and state != "Z"
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


for send, stop in ((os.killpg, signal.SIGINT), (os.kill, signal.SIGINT), (os.kill, signal.SIGKILL)):
    with tempfile.TemporaryDirectory() as folder:
        study = subprocess.Popen([COLLSIM, "study", "--platform", PLATFORM, *ENDLESS],
                                 cwd=folder, env=os.environ | {"TMPDIR": folder}, start_new_session=True,
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        wait_until(lambda: living(study.pid) >= 4)  # the command, a station and two simulations
        send(study.pid, stop)
        assert study.wait() == -stop
        wait_until(lambda: living(study.pid) == 0)
        assert not os.listdir(folder)
