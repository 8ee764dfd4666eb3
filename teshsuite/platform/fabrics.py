"""Made-up InfiniBand fabrics, printed as ibnetdiscover would, and a view of what `platform import` makes of files."""
import collections
import json
import pathlib

from harness import Case

GB = 1e9
HOP = 500e-9
UNNAMED = "MT4123 ConnectX6 Mellanox Technologies"
Node = collections.namedtuple("Node", "kind guid description")


class Fabric:
    def __init__(self):
        self.ports = {}

    def node(self, kind, description):
        node = Node(kind, 0x1000 + 16 * len(self.ports), description)
        self.ports[node] = []
        return node

    def switch(self, name="SwitchX - Mellanox Technologies"):
        return self.node("Switch", name)

    def link(self, a, b, rate="4xEDR", count=1):
        for _ in range(count):
            self.ports[a].append((b, len(self.ports[b]) + 1, rate))
            self.ports[b].append((a, len(self.ports[a]), rate))

    def adapter(self, description, switch, rate="4xEDR"):
        node = self.node("Ca", description)
        self.link(node, switch, rate)
        return node

    def leaf(self, prefix, hosts, spines=(), cables=1):
        leaf = self.switch()
        for i in range(hosts):
            self.adapter(f"{prefix}{i} HCA-1", leaf)
        for spine in spines:
            self.link(leaf, spine, count=cables)
        return leaf

    @staticmethod
    def id(node):
        return f"{'H' if node.kind == 'Ca' else node.kind[0]}-{node.guid:016x}"

    def text(self, grouped=False):
        lines = ["#", "# Topology file: generated on Mon Jan  1 00:00:00 2024", "#"]
        lines += ["", "Chassis 1 (guid 0x1000)", "", "# Spine Nodes"] * grouped
        outer = "[ext 7]" * grouped
        for node, ports in self.ports.items():
            lines += ["", "vendid=0x2c9", f"sysimgguid={node.guid:#x}" + "\t\t# Chassis 1" * grouped,
                      f'{node.kind}\t{len(ports)} "{self.id(node)}"\t\t# "{node.description}"']
            for port, (far, far_port, rate) in enumerate(ports, 1):
                own = f"[{port}]{outer}" if node.kind == "Switch" else f"[{port}]({node.guid + port:x}) "
                lines.append(f'{own}\t"{self.id(far)}"[{far_port}]{outer}\t\t# "{far.description}" lid 5 {rate}'
                             + " s=2 w=2 v=4" * grouped)
        return "\n".join(lines) + "\n"

    def report(self):
        def end(node, port):
            return f"{dict(Switch='SW', Ca='CA', Rt='RT')[node.kind]}    12 {port:2} {node.guid:#018x}"
        return "".join(f"{end(node, port)} {rate.replace('x', 'x ')} - {end(far, far_port)} "
                       f"( '{node.description}' - '{far.description}' )\n"
                       for node, ports in self.ports.items() for port, (far, far_port, rate) in enumerate(ports, 1))


class Tree:
    """A topology file."""

    def __init__(self, text):
        topology = json.loads(text)
        self.groups, self.hosts = topology["groups"], topology["hosts"]

    def way_up(self, host):
        """Each node from the host up to the top, which is left out, with its uplink."""
        entry = self.hosts[host] if isinstance(self.hosts[host], dict) else {"in": self.hosts[host]}
        way, group = [(host, entry.get("uplink") or self.groups[entry["in"]]["links"])], entry["in"]
        while "in" in self.groups[group]:
            way.append((group, self.groups[group]["uplink"]))
            group = self.groups[group]["in"]
        return way

    def rates(self, host):
        return [round(uplink["bandwidth"] / GB, 2) for _, uplink in self.way_up(host)]

    def hops(self, a, b):
        ways = dict(self.way_up(a)), dict(self.way_up(b))
        return round(sum({**ways[0], **ways[1]}[node]["latency"] for node in ways[0].keys() ^ ways[1].keys()) / HOP, 3)


class ImportCase(Case):
    def xml(self, *texts, options=()):
        names = [f"file{i}" for i in range(len(texts))]
        for name, text in zip(names, texts):
            pathlib.Path(name).write_bytes(text.encode())
        done = self.collsim("platform", "import", *names, *options)
        self.notes = done.stderr
        return done.stdout

    def tree(self, *texts, options=()):
        self.write("out.xml", self.xml(*texts, options=options))
        done = self.collsim("platform", "topology", "out.xml")
        self.assertEqual(done.stderr, "")
        return Tree(done.stdout)

    def refuses(self, text, cause):
        self.write("bad", text)
        self.refused(["platform", "import", "bad"], cause)
