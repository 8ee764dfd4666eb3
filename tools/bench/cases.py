"""The machines that the benchmarks run on, and how they call collsim."""
import json
import random
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BLOCK_SIZES, ROOTED_SIZES = (8, 256, 4096, 65536), (8, 4096, 65536, 524288)
SIZES = {"allreduce": (8, 256, 4096, 65536, 524288, 4194304), "barrier": (0,),
         "bcast": ROOTED_SIZES, "reduce": ROOTED_SIZES, "gather": BLOCK_SIZES, "scatter": BLOCK_SIZES,
         "allgather": BLOCK_SIZES, "reduce_scatter": BLOCK_SIZES, "alltoall": BLOCK_SIZES}
KINDS = ("crossbar", "backbone", "cabinets", "fattree", "torus", "dragonfly")
SELECTORS = ("mpich", "ompi", "mvapich2", "impi")
Row = dict[str, Any]


@dataclass(frozen=True)
class Case:
    name: str
    platform: Path
    hostfile: Path
    ranks: int
    scale: float = 1  # of the usual sizes

    def sizes(self, collective: str) -> list[int]:
        return [8 * round(size * self.scale / 8) for size in SIZES[collective]]

    def arguments(self, collective: str) -> list[str]:
        return ["--platform", str(self.platform), "--hostfile", str(self.hostfile), "--np", str(self.ranks),
                "--collective", collective, "--sizes", ",".join(map(str, self.sizes(collective)))]


def shipped(name: str, ranks: int, platform: str | None = None) -> Case:
    return Case(name, ROOT / f"platforms/{platform or name}.xml", ROOT / f"hostfiles/{name}.hosts", ranks)


SHIPPED = [shipped("wan", 16), shipped("cabinets", 60), shipped("crossbar", 100), shipped("fattree", 256),
           shipped("scattered", 71, "fattree"), shipped("torus", 216), shipped("dragonfly", 192)]


def parse_case(text: str) -> Case:
    name, platform, hostfile, ranks = text.split(",")
    return Case(name, Path(platform).resolve(), Path(hostfile).resolve(), int(ranks))


def collsim(command: Path, *arguments: str) -> str:
    return subprocess.run([str(command), *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def study(command: Path, case: Case, collective: str, *options: str) -> list[Row]:
    rows: list[Row] = json.loads(collsim(command, "study", *case.arguments(collective), "--format", "json", *options))
    return rows


def algorithms_of(command: Path, collective: str) -> list[str]:
    return [row["algorithm"] for row in json.loads(collsim(command, "list", "--format", "json"))
            if row["collective"] == collective]


def own_rows(algorithms: list[str]) -> list[str]:
    """Globs for libcoll's own algorithms. A glob, unlike a name, leaves the study free to drop what loses."""
    return [f"{name}*" for name in algorithms if not name.startswith(("smpi:", "openmpi_"))]


def fastest(rows: list[Row], size: int, builtin: bool) -> Row:
    return next(row for row in rows if row["bytes"] == size and row["status"] == "ok"
                and row["algorithm"].startswith("smpi:") == builtin)


def smoothed(case: Case, folder: Path) -> Case:
    """The same machine with flat factors and 5 us for each send and receive."""
    settings = {"bw-factor": "0:1", "lat-factor": "0:1", "os": "0:5e-6:0", "ois": "0:5e-6:0", "or": "0:5e-6:0"}
    config = "".join(f'<prop id="smpi/{key}" value="{value}"/>' for key, value in settings.items())
    platform = folder / case.platform.name
    platform.write_text(case.platform.read_text().replace("<zone", f"<config>{config}</config><zone", 1))
    return Case(f"{case.name}, smooth", platform, case.hostfile, case.ranks)


def invented(command: Path, seed: int, folder: Path, rank_counts: Sequence[int] = (64, 96, 120, 144, 180),
             kinds: Sequence[str] = KINDS) -> list[Case]:
    """One random machine of each kind, with a random placement and sizes."""
    rng = random.Random(seed)
    cases = []
    for kind in kinds:
        platform, hostfile = folder / f"{kind}.xml", folder / f"{kind}.hosts"
        per_host = rng.choice([1, 1, 2] if kind == "torus" else [1, 2, 3, 4, 8])
        wanted = rng.choice(rank_counts) // per_host
        collsim(command, "platform", "generate", kind, "--hosts", str(max(wanted, 16)), "-o", str(platform),
                "--hostfile", str(hostfile), "--bandwidth", f"{rng.choice([3, 6, 12.5, 25])}GBps",
                "--latency", f"{rng.choice([200, 400, 700, 1500])}ns", "--overhead", f"{rng.choice([100, 250, 500])}ns",
                *(["--taper", str(rng.choice([1, 2, 4]))] if kind in ("fattree", "cabinets") else []))
        hosts = [line.split(":")[0] for line in hostfile.read_text().split()]
        style = rng.choice(["block", "block", "cyclic", "part"])
        if style == "part":
            hosts = rng.sample(hosts, len(hosts) * 3 // 4)
        ranks = hosts * per_host if style == "cyclic" else [host for host in hosts for _ in range(per_host)]
        hostfile.write_text("\n".join(ranks) + "\n")
        cases.append(Case(f"{kind}, {len(hosts)} x {per_host}, {style}", platform, hostfile, len(ranks),
                          rng.uniform(0.6, 1.9)))
    return cases
