#!/usr/bin/env python3
"""The rules of docs/model.md, each against a time worked out by hand. Usage: prices.py BUILD_DIR"""
import json
import re
from pathlib import Path

from harness import (BUILD, ENVELOPE, FOLDER, FREE_MESSAGES, NS, SMOOTH, collsim, finishes, near, run,
                     stock_finishes, write_platform)

MB, MIB = 10**6, 1 << 20
REMOTE, LOCAL = 150 * NS, 50 * NS
APART, TOGETHER = [0, 1], [0, 0]


def wire(size):
    return 2000 * NS + (size + ENVELOPE) / 1e9


def loopback(size, sharing=1, rate=1e10):
    return 100 * NS + sharing * (size + ENVELOPE) / rate


def expect(expected, platform, hosts, operations, *options):
    time = max(finishes(platform, hosts, operations, *options))
    assert near(time, expected), (time, expected, operations, platform.read_text())


def test_no_message_is_free():
    platform = write_platform(SMOOTH)
    for kind in ("isend", "send", "ssend", "any"):
        for size in (0, 8, MB):
            expect(2 * REMOTE + wire(size), platform, APART, [(kind, 0, 1, size)])
            expect(2 * LOCAL + loopback(size), platform, TOGETHER, [(kind, 0, 1, size)])
    expect(2 * LOCAL + loopback(MB), platform, [0], [("isend", 0, 0, MB)])


def test_the_platform_wins():
    platform = write_platform(SMOOTH | {"smpi/ois": "0:1us:1e-10", "smpi/os": "0:3us:0", "smpi/or": "0:2us:1e-9"})
    expect(1100 * NS + wire(1000) + 3000 * NS, platform, APART, [("isend", 0, 1, 1000)])
    expect(3000 * NS + loopback(1000) + 3000 * NS, platform, TOGETHER, [("send", 0, 1, 1000)])
    for kind in ("isend", "send"):  # synchronous: both sends cost the same, and the receiver copies nothing
        expect(101000 * NS + wire(MB) + 2000 * NS, platform, APART, [(kind, 0, 1, MB)])
    expect(5000 * NS + wire(0) + 2000 * NS, platform, APART, [("isend", 0, 1, 0)], "--cfg", "smpi/ois:0:5us:0")
    expect(wire(8), write_platform(SMOOTH | FREE_MESSAGES), APART, [("isend", 0, 1, 8)])
    own_overheads = write_platform(SMOOTH | {"smpi/ois": "0:1us:0"}, of_hosts={"smpi/ois": "0:7us:0"})
    expect(7000 * NS + wire(8) + REMOTE, own_overheads, APART, [("isend", 0, 1, 8)])


def test_gaps_in_a_platform_are_filled():
    platform = write_platform(SMOOTH | {"smpi/os": "1024:1us:0;4096:0:0"})
    for size, send in ((0, 1000 * NS), (2000, 1000 * NS), (5000, REMOTE)):
        expect(send + wire(size) + REMOTE, platform, APART, [("isend", 0, 1, size)])


def test_copies_share_their_ranks_and_their_host():
    for eager in (0, 65536):
        platform = write_platform(SMOOTH | FREE_MESSAGES | {"smpi/async-small-thresh": eager})
        for size in (60000, MB):
            for kind in ("isend", "any"):
                expect(loopback(size, 4), platform, [0] * 5, [(kind, rank, 0, size) for rank in range(1, 5)])
                expect(loopback(size, 4), platform, [0] * 5, [(kind, 4, rank, size) for rank in range(4)])
    expect(loopback(MB), platform, TOGETHER, [("isend", 0, 1, MB), ("isend", 1, 0, MB)])
    pairs = [("isend", rank, rank ^ 1, MB) for rank in range(20)]
    expect(loopback(MB, 20, 1e11), platform, [0] * 20, pairs)
    expect(loopback(MB), platform, [0] * 10 + [1] * 10, pairs)
    fast = write_platform(SMOOTH | FREE_MESSAGES, loopback=4e11)  # the default memory does not slow a lone copy
    expect(loopback(MB, rate=4e11), fast, TOGETHER, pairs[:1])


def test_reductions_take_time():
    platform = write_platform(SMOOTH | FREE_MESSAGES)
    expect(MB / 10e9, platform, [0], [("reduce", 0, 0, MB)])
    expect(32 * MIB / 5e9, platform, [0], [("reduce", 0, 0, 32 * MIB)])
    for algorithm, reduced in (("rdb", MB), ("rab", MB / 2)):  # rab never calls the operator
        call = (platform, APART, [("allreduce", 0, 0, MB)], "--cfg", f"smpi/allreduce:{algorithm}")
        expect(max(finishes(*call, "--model", "stock")) + reduced / 10e9, *call)


def test_own_properties():
    own = {"collsim/local-send": "0:1us:0;1KiB:2us:1e-12", "collsim/local-receive": "0:3us:2e-12",
           "collsim/local-bw-factor": "0:1;64KiB:0.5", "Collsim/memory_rate": "20 GBps",
           "collsim/reduce-rate": "0:8GBps;1MiB:2GBps"}
    platform = write_platform(SMOOTH, own)
    expect(4000 * NS + loopback(0), platform, TOGETHER, [("send", 0, 1, 0)])
    expect(8000 * NS + loopback(MB, 4, 1e10), platform, [0] * 4, [("isend", rank, rank ^ 1, MB) for rank in range(4)])
    expect(2 * REMOTE + wire(MB), platform, APART, [("isend", 0, 1, MB)])
    expect(MB / 8e9 + 2 * MB / 2e9, platform, [0], [("reduce", 0, 0, MB), ("reduce", 0, 0, 2 * MB)])

    # smpirun loads the file, and --model stock ignores them as it does.
    operations = [("isend", 0, 1, MB), ("isend", 2, 1, MB), ("reduce", 1, 1, MB)]
    stock = finishes(platform, [0] * 3, operations, "--model", "stock")
    assert stock == stock_finishes(platform, [0] * 3, operations) and near(max(stock), loopback(MB))


def test_local_latency_is_apart_from_the_networks():
    for factor in (0, 3):
        platform = write_platform(SMOOTH | FREE_MESSAGES | {"smpi/lat-factor": "0:20"},
                                  {"collsim/local-lat-factor": f"0:{factor}"})
        for solver in ("Lazy", "Full"):
            options = ("--cfg", f"network/optim:{solver}")
            expect(loopback(8) + (factor - 1) * 100 * NS, platform, TOGETHER, [("isend", 0, 1, 8)], *options)
            expect(wire(8) + 19 * 2000 * NS, platform, APART, [("isend", 0, 1, 8)], *options)


def test_a_cluster_without_a_loopback_gets_one():
    for shape in ("", 'topology="TORUS" topo_parameters="4,4"'):
        platform = write_platform(SMOOTH | FREE_MESSAGES, shape=f'radical="0-15" {shape}')
        platform.write_text(re.sub(r'loopback_\w+="\S+?"', "", platform.read_text()))
        expect(loopback(MB) - 100 * NS, platform, TOGETHER, [("isend", 0, 1, MB)])
        study = ["study", "--platform", platform, "--np", 2, "--collective", "gather", "--sizes", MB, "--per-host", 2,
                 "--algorithms", "linear", "--format", "json", "--out", FOLDER / f"study{len(shape)}"]
        assert near(json.loads(collsim(*study))[0]["time_s"], loopback(MB) - 100 * NS)
        assert "loopback" not in next(study[-1].glob("inputs/**/*.xml")).read_text()


def test_bad_properties_are_named():
    for place, key, value, message in (("own", "collsim/memory-rat", "1GBps", "collsim/memory-rate"),
                                       ("own", "collsim/memory-rate", "0", "above zero"),
                                       ("own", "collsim/reduce-rate", "0:1GBps;5:0", "above zero"),
                                       ("own", "collsim/local-bw-factor", "0:0", "never arrive"),
                                       ("own", "collsim/local-send", "0:1us;" * 200, "at most 128"),
                                       ("config", "collsim/memory-rate", "1GBps", "outermost"),
                                       ("of_hosts", "collsim/memory-rate", "1GBps", "outermost")):
        done = run(BUILD / "bin/collsim", "platform", "check", write_platform(**{"config": {}, place: {key: value}}))
        assert done.returncode != 0 and message in done.stdout + done.stderr, (key, value, done)
    done = run(BUILD / "bin/collsim", "exec", "--platform", write_platform({}), "--model", "fast", "true")
    assert done.returncode == 2 and "default or stock" in done.stderr, done


def test_studies_charge_all_alike_and_say_what_they_assume():
    point = ["--platform", write_platform(SMOOTH), "--np", 2, "--per-host", 1, "--collective", "allreduce",
             "--sizes", MB]
    plugin = Path(__file__).resolve().parents[2] / "examples/star_allreduce.c"
    for options, rate in (([], 10e9), (["--reduce-rate", "2GBps"], 2e9)):
        rows = json.loads(collsim("study", *point, *options, "--plugin", plugin, "--format", "json",
                                  "--algorithms", "smpi:rdb,recursive_doubling,plugin:star_allreduce"))
        assert len(rows) == 3
        for row in rows:
            hops = 2 if row["algorithm"].startswith("plugin:") else 1
            assert near(row["time_s"], hops * (2 * REMOTE + wire(MB)) + MB / rate), row
        last_line = collsim("run", *point, *options, "--algorithm", "ring").splitlines()[-1]
        assert "150 ns to send" in last_line and ("arithmetic" in last_line) == (not options), last_line


def test_topology_has_the_models_overheads():
    assert '"send":1.5e-07,"receive":1.5e-07' in collsim("platform", "topology", write_platform({}))


for name, test in list(globals().items()):
    if name.startswith("test_"):
        test()
