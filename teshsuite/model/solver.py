#!/usr/bin/env python3
"""On seeded random traffic, the default model's lazy solver gives the times of SimGrid's full solver, and
--model stock gives those of smpirun. Usage: solver.py BUILD_DIR [SEEDS]"""
import random
import sys

from harness import FREE_MESSAGES, SMOOTH, finishes, near, stock_finishes, write_platform

SEEDS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 12)
SHAPES = ['', 'bb_bw="3GBps" bb_lat="1us"', 'topology="FAT_TREE" topo_parameters="2;4,4;1,2;1,1"',
          'topology="TORUS" topo_parameters="4,4"', 'topology="DRAGONFLY" topo_parameters="2,1;2,1;2,1;2"']
FULL = ("--cfg", "network/optim:Full")
PRECISION = 2e-5  # the solver stops within 1e-5 of a link's bandwidth


def agree(times, others):
    return all(near(time, other, PRECISION) for time, other in zip(times, others, strict=True))


def stock_solver_is_wrong(seed):
    """Messages are free, so that flows start at the same instant, which is when the lazy solver fails."""
    rng = random.Random(seed)
    config = SMOOTH | FREE_MESSAGES | {"network/crosstraffic": rng.choice(["yes", "no"])}
    platform = write_platform(config, shape='radical="0-15" ' + SHAPES[seed % len(SHAPES)])
    hosts = rng.sample(range(16), 16) + rng.choices(range(16), k=rng.choice([0, 8]))
    ranks = rng.sample(range(len(hosts)), len(hosts))
    senders, popular, others = ranks[:6], ranks[6:rng.randint(7, 8)], ranks[8:]
    operations = [("isend", sender, receiver, rng.choice([10**6, 2 * 10**6]))
                  for sender in senders for receiver in (rng.choice(others), rng.choice(popular))]
    case = (platform, hosts, operations)
    assert agree(finishes(*case), finishes(*case, *FULL)), seed
    stock = finishes(*case, "--model", "stock")
    assert stock == stock_finishes(*case), seed
    return not agree(stock, finishes(*case, "--model", "stock", *FULL))


wrong = sum(stock_solver_is_wrong(seed) for seed in SEEDS)
print(f"the stock lazy solver was wrong on {wrong} of {len(SEEDS)}")
assert wrong > 0, "no case shows the fault, so this test proves nothing"
