#!/usr/bin/env python3
"""What a fit says of measurements that it cannot use, or can use only in part."""
from fitting import FITTED, LATENCY, errors, fit, pairs, table, write, write_latency
from harness import BUILD, FOLDER, run, write_hostfile, write_platform

PLATFORM = write_platform({})


def attempt(*options, platform=PLATFORM):
    FITTED.unlink(missing_ok=True)
    return run(BUILD / "bin/collsim", "platform", "fit", platform, *options, "-o", FITTED)


def rows(*lines):
    return write("times.csv", "\n".join(["collective,ranks,bytes,algorithm,time_s", *lines, ""]))


def refused(cause, *options, **keywords):
    done = attempt(*options, **keywords)
    assert done.returncode == 2 and cause in done.stderr and not FITTED.exists(), (cause, done.stderr)


refused("--to FILE is missing")
refused("no time to fit to", "--to", rows("allreduce,4,8,library,1e-5"))
refused("no time to fit to", "--to", rows("allreduce,1,8,ring,1e-5"))
refused("only 2 slots", "--hostfile", write_hostfile([0, 1]), "--to", rows("allreduce,4,8,ring,1e-5"))
refused("do not fit", "--to", rows("allreduce,17,8,ring,1e-5"))
ONE_HOST = write("one.xml", '<platform version="4.1"><zone id="z" routing="Full">'
                 '<host id="h" speed="1Gf"/></zone></platform>')
refused("has only one", "--to-between", LATENCY, platform=ONE_HOST)

done = attempt("--to", rows("allreduce,4,8,library,1e-5", "allreduce,4,64,library,1e-5", "allreduce,4,8,bucket,1e-5",
                            "gatherv,4,8,linear,1e-5", "shuffle,4,8,ring,1e-5", "AllReduce,4,4,Recursive_Doubling,2e-5",
                            "allreduce,4,0,ring,1e-6", "gather,2,4398046511104,linear,1"))
assert done.returncode == 0 and "Over 1 times" in done.stdout, (done.stdout, done.stderr)
for skipped in "library", "bucket", "gatherv", "shuffle", "allreduce ring", "gather linear":
    assert sum(skipped in line and "skipped" in line for line in done.stderr.splitlines()) == 1, (skipped, done.stderr)
assert "left at its default" in next(line for line in done.stdout.splitlines() if line.startswith("arithmetic"))

# A hostfile of just the benchmark's ranks says where it ran.
assert "inside a host" in fit(PLATFORM, "--hostfile", write_hostfile([3, 3]), "--to", LATENCY)
assert "inside a host" not in fit(PLATFORM, "--hostfile", write_hostfile([3, 4]), "--to", LATENCY)

# One wild time changes nothing much, wherever it is, and the same input gives the same platform.
clean = table(LATENCY.read_text())
for wild in 0, 1024, 1 << 16:
    spoilt = write_latency("spoilt.txt", clean | {wild: 20 * clean[wild]})
    fit(PLATFORM, "--to-between", spoilt)
    assert errors(table(pairs(FITTED, "latency", clean)), clean)[1] < 0.08, wild
piped = run(BUILD / "bin/collsim", "platform", "fit", PLATFORM, "--to-between", FOLDER / "spoilt.txt")
assert piped.stdout == FITTED.read_text() and "constrained by" in piped.stderr
