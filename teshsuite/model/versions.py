#!/usr/bin/env python3
"""On platforms that versions of SimGrid read differently, bounds and the floor follow the installed one.
Usage: versions.py BUILD_DIR"""
import json

from harness import SMOOTH, collsim, write_platform

CONFIGS = [{"network/latency-factor": 1, "network/bandwidth-factor": 1},
           {"network/latency-factor": 0.5, "smpi/lat-factor": "0:4", "smpi/bw-factor": "0:0.5"},
           SMOOTH | {key: "1024:2e-6:0" for key in ("smpi/os", "smpi/ois", "smpi/or")}]
TIGHT = 0.8  # between two hosts, the floor is little less than one message's time

for config in CONFIGS:
    for model in ("default", "stock"):
        for ranks in (2, 16):
            rows = json.loads(collsim("study", "--platform", write_platform(config), "--model", model, "--np", ranks,
                                      "--per-host", 1, "--collective", "allreduce", "--sizes", 8, "--format", "json",
                                      "--algorithms", "mixed,recursive_doubling,smpi:rdb", "--exhaustive"))
            for row in rows:
                assert row["status"] == "ok" and row["time_s"] >= row["floor_s"], (config, model, row)
            assert ranks > 2 or rows[0]["floor_s"] >= TIGHT * rows[0]["time_s"], (config, model, rows[0])
