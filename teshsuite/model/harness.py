"""Shared by the tests of the machine model. Each takes BUILD_DIR as its first argument."""
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
TRAFFIC = BUILD / "test/traffic"
NS = 1e-9
ENVELOPE = 16
SMOOTH = {"smpi/bw-factor": "0:1", "smpi/lat-factor": "0:1", "network/crosstraffic": "no"}
FREE_MESSAGES = {"smpi/os": "0:0:0", "smpi/ois": "0:0:0", "smpi/or": "0:0:0"}


def run(*command, **options):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, cwd=FOLDER, **options)


def collsim(*arguments):
    done = run(BUILD / "bin/collsim", *arguments)
    assert done.returncode == 0, (arguments, done.stderr)
    return done.stdout


def props(table):
    return "".join(f'<prop id="{key}" value="{value}"/>' for key, value in table.items())


def write_platform(config, own=None, of_hosts=None, shape='radical="0-15"', bandwidth=1e9, loopback=1e10):
    """Hosts n0, n1, ..., with 1 us on each link and 100 ns on the loopback."""
    path = FOLDER / "machine.xml"
    path.write_text(f"""<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1"><config>{props(config)}</config><zone id="machine" routing="Full">{props(own or {})}
<cluster id="c" prefix="n" suffix="" speed="1Gf" core="64" {shape} bw="{bandwidth}Bps" lat="1us"
 loopback_bw="{loopback}Bps" loopback_lat="100ns">{props(of_hosts or {})}</cluster></zone></platform>""")
    return path


def write_hostfile(hosts):
    path = FOLDER / "machine.hosts"
    path.write_text("".join(f"n{host}\n" for host in hosts))
    return path


def words(operations):
    return [",".join(map(str, each)) for each in operations]


def by_rank(output):
    return [float(time) for _, time in sorted((int(line.split()[0]), line.split()[1]) for line in output.splitlines())]


def finishes(platform, hosts, operations, *options):
    """When each rank of traffic.c is done, under `collsim exec`."""
    return by_rank(collsim("exec", "--platform", platform, "--hostfile", write_hostfile(hosts), *options,
                           "-n", len(hosts), TRAFFIC, *words(operations)))


def stock_finishes(platform, hosts, operations):
    done = run("smpirun", "-platform", platform, "-hostfile", write_hostfile(hosts), "-np", len(hosts),
               "--log=root.thres:critical", "--cfg=smpi/simulate-computation:no", TRAFFIC, *words(operations))
    assert done.returncode == 0, done.stderr
    return by_rank(done.stdout)


def near(time, expected, relative=0.0):
    return abs(time - expected) <= 3 * NS + relative * expected
