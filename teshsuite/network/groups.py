"""Compares hierarchies. Timing cannot tell which switch is the top, so an uplink counts by how it parts the hosts."""
import json
import subprocess


def parts(above, hosts):
    """`above` maps each host and switch but the top to its switch. Gives the sides without the first host."""
    below = {}
    for host in hosts:
        node = above[host]
        while node in above:
            below.setdefault(node, set()).add(host)
            node = above[node]
    sides = (set(hosts) - side if min(hosts) in side else side for side in below.values())
    return {frozenset(side) for side in sides if 1 < len(side) < len(hosts) - 1}


def topology(collsim, platform):
    return json.loads(subprocess.run([collsim, "platform", "topology", platform], check=True, text=True,
                                     stdout=subprocess.PIPE).stdout)


def parts_of_topology(described, hosts=None):
    above = {("group", name): ("group", group["in"]) for name, group in described["groups"].items() if "in" in group}
    for name, host in described["hosts"].items():
        above[name] = ("group", host if isinstance(host, str) else host["in"])
    return parts(above, hosts or list(described["hosts"]))
