#!/usr/bin/env python3
"""Each kind of platform fits: it gives the ping-pongs back, keeps its routes, and still loads in smpirun."""
import re

from fitting import FITTED, HERE, LATENCY, errors, fit, pairs, table, write, write_latency
from harness import BUILD, FOLDER, collsim, run, write_platform

BETWEEN = table(LATENCY.read_text())
INSIDE = {size: round(0.25 + size / (12e3 if size < 1 << 18 else 5e3), 3) for size in BETWEEN}
LOCAL = write_latency("local.txt", INSIDE)

HOSTS = '<host id="n0" speed="1Gf"/><host id="n1" speed="1Gf"/>'
ROUTE = '<link id="l" bandwidth="1Gbps" latency="50us"/><route src="n0" dst="n1"><link_ctn id="l"/></route>'
CLUSTER = '<cluster id="c" prefix="n" suffix="" radical="0-3" speed="1Gf" bw="1GBps" lat="5us" {}/>'
BODIES = {
    "bare cluster": CLUSTER.format('bb_bw="2GBps" bb_lat="1us" sharing_policy="SHARED"'),
    "torus without loopback": CLUSTER.format('topology="TORUS" topo_parameters="2,2"'),
    "Floyd": f'<zone id="z" routing="Floyd">{HOSTS}{ROUTE}</zone>',
    "LV08": '<config><prop id="network/model" value="LV08"/><prop id="network/latency-factor" value="2"/></config>'
            f'<zone id="z" routing="Full">{HOSTS}{ROUTE}</zone>',
    "parallel tasks": '<config><prop id="host/model" value="ptask_L07"/></config>' + CLUSTER.format(""),
}
# Its smpirun crashes on a torus that is in no zone, and refuses parallel tasks.
IS_SIMGRID_4 = "SimGrid 4" in collsim("--version")
if IS_SIMGRID_4:
    del BODIES["parallel tasks"]


def platforms():
    for name, body in BODIES.items():
        yield name, write("plain.xml", f'<platform version="4.1">{body}</platform>')
    yield "calibrated", write_platform({"smpi/async-small-thresh": 65536, "smpi/os": "0:9e-6:1e-9;1420:1e-5:1e-10"},
                                       of_hosts={"smpi/or": "0:2e-5:0"})
    yield "version 3, with includes and a profile", HERE.parent / "platform/old/site.xml"
    yield "imported", write("imported.xml", collsim("platform", "import", HERE.parent / "fuzz/seeds/import/tree.conf"))


def route(platform, hosts):
    return re.findall(r'"name": *"[^"]*"', collsim("platform", "show", platform, "--route", *hosts, "--format", "json"))


for kind, platform in platforms():
    fit(platform, "--to", LATENCY, "--to", LOCAL)
    for per_host, wanted in (1, BETWEEN), (2, INSIDE):
        median, worst = errors(table(pairs(FITTED, "latency", wanted, per_host)), wanted)
        assert median < 0.02 and worst < 0.06, (kind, per_host, median, worst)
    hosts = [row.split()[3] for row in collsim("map", "--platform", FITTED, "-n", 2).splitlines()[1:]]
    assert route(FITTED, hosts) == route(platform, hosts) != [], kind
    if IS_SIMGRID_4 and kind == "torus without loopback":
        continue
    done = run("smpirun", "-platform", FITTED.name, "-hostfile", write("two", "\n".join(hosts) + "\n"), "-np", 2,
               BUILD / "test/pairs", "latency", 8)
    assert done.returncode == 0 and table(done.stdout), (kind, done.stderr)

# What was not measured stays as it was.
for measured, per_host in (LATENCY, 2), (LOCAL, 1):
    before = write_platform({})
    fit(before, "--to", measured)
    assert pairs(FITTED, "latency", BETWEEN, per_host) == pairs(before, "latency", BETWEEN, per_host), measured
    assert "reduce-rate" not in FITTED.read_text()

# A fitted platform can be fitted again.
again = write("again.xml", FITTED.read_text())
fit(again, "--to", LATENCY)
assert errors(table(pairs(FITTED, "latency", INSIDE, 2)), INSIDE)[1] < 0.06
assert (FOLDER / "again.xml").read_text().count("<cluster") == FITTED.read_text().count("<cluster") == 1
