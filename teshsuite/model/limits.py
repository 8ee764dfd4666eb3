#!/usr/bin/env python3
"""On seeded random machines, no winner under the default model moves bytes or messages faster than a link, a host's
memory or a rank allows, or reduces faster than the ranks can. Usage: limits.py BUILD_DIR [SEEDS]"""
import collections
import json
import random
import sys

from harness import NS, SMOOTH, collsim, run, write_hostfile, write_platform

SEEDS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 8)
SHAPES = ['', 'bb_bw="20GBps" bb_lat="1us"', 'topology="FAT_TREE" topo_parameters="2;4,4;1,2;1,1"']
SEND_OR_RECEIVE = {"remote": 150 * NS, "local": 50 * NS}
ROUNDING = 0.98


def messages_of(point, algorithm):
    """Tuples of sender, receiver, bytes, start and end."""
    collsim("run", *point, "--algorithm", algorithm, "--trace", "trace")
    dump = run("pj_dump", "--float-precision=9", "--user-defined", "trace", check=True).stdout
    links = [line.split(", ") for line in dump.splitlines() if line.startswith("Link")]
    return [(int(link[7].removeprefix("rank-")), int(link[8].removeprefix("rank-")), float(link[10]),
             float(link[3]), float(link[4])) for link in links]


def overloaded(messages, hosts, rates):
    """The resources that would need more time than passes between their first message's start and their last's end."""
    uses = collections.defaultdict(list)
    for sender, receiver, size, start, end in messages:
        source, target = hosts[sender], hosts[receiver]
        if source == target:
            needs = {("copies from", sender): size / rates["loopback"],
                     ("copies to", receiver): size / rates["loopback"],
                     ("memory", source): size / rates["memory"]}
        else:
            needs = {("link from", source): size / rates["link"], ("link to", target): size / rates["link"]}
        overhead = SEND_OR_RECEIVE["local" if source == target else "remote"]
        needs |= {("sends of", sender): overhead, ("receives of", receiver): overhead}
        for resource, seconds in needs.items():
            uses[resource].append((seconds, start, end))
    return {resource for resource, each in uses.items()
            if ROUNDING * sum(use[0] for use in each) > max(use[2] for use in each) - min(use[1] for use in each)}


def excesses(seed, model):
    rng = random.Random(seed)
    rates = {"link": rng.choice([1e9, 25e9]), "loopback": rng.choice([5e9, 2e10]), "memory": rng.choice([2e10, 6e10]),
             "arithmetic": rng.choice([2e9, 2e10])}
    config = SMOOTH | {"smpi/async-small-thresh": rng.choice([0, 16384])}
    own = {"collsim/memory-rate": f"{rates['memory']}Bps", "collsim/reduce-rate": f"{rates['arithmetic']}Bps"}
    platform = write_platform(config, own, shape='radical="0-15" ' + rng.choice(SHAPES), bandwidth=rates["link"],
                              loopback=rates["loopback"])
    hosts = sorted(rng.choices(rng.sample(range(16), rng.choice([1, 2, 5])), k=rng.randint(6, 20)))
    collective, size = ("allreduce", "gather")[seed % 2], 8 * int(2 ** rng.uniform(0, 17))
    point = ["--platform", platform, "--hostfile", write_hostfile(hosts), "--np", len(hosts), "--model", model,
             "--collective", collective, "--sizes", size]
    rows = json.loads(collsim("study", *point, "--format", "json"))
    assert not any("void" in row["reason"] for row in rows) or model == "stock", rows
    found = set()
    for builtin in (False, True):
        best = next(row for row in rows if row["status"] == "ok" and row["algorithm"].startswith("smpi:") == builtin)
        found |= overloaded(messages_of(point, best["algorithm"]), hosts, rates)
        share_of_sums = size * (len(hosts) - 1) / len(hosts) if collective == "allreduce" else 0
        if best["time_s"] < share_of_sums / rates["arithmetic"]:
            found.add(("arithmetic", 0))
    return {kind for kind, _ in found}


for each in SEEDS:
    assert not excesses(each, "default"), each
assert any("copies to" in excesses(each, "stock") for each in SEEDS), "stock SMPI passes too, so this proves nothing"
