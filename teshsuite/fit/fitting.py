"""Shared by the tests of `platform fit`, beside the machine model's harness."""
import re
import statistics
from pathlib import Path

from harness import BUILD, FOLDER, collsim

HERE = Path(__file__).resolve().parent
LATENCY = HERE / "latency.txt"
FITTED = FOLDER / "fitted.xml"


def write(name, text):
    (FOLDER / name).write_text(text)
    return FOLDER / name


def write_latency(name, times):
    rows = "".join(f"{size} {time}\n" for size, time in times.items())
    return write(name, "# OSU MPI Latency Test\n# Size Latency (us)\n" + rows)


def fit(platform, *options):
    return collsim("platform", "fit", platform, *options, "-o", FITTED)


def pairs(platform, pattern, sizes, per_host=1, ranks=2):
    return collsim("exec", "--platform", platform, "--per-host", per_host, "-n", ranks, BUILD / "test/pairs", pattern,
                   *sizes)


def table(text):
    return {int(size): float(value) for size, value in re.findall(r"^(\d+) +([\d.]+)", text, re.MULTILINE)}


def errors(found, wanted):
    assert found.keys() == wanted.keys() and wanted
    each = [max(found[key] / wanted[key], wanted[key] / found[key]) - 1 for key in wanted]
    return statistics.median(each), max(each)


def setting(key, size=1):
    """The fitted platform's value for that size."""
    pieces = [piece.split(":") for piece in re.search(f'id="{key}" value="([^"]*)"', FITTED.read_text())[1].split(";")]
    value = [piece[1] for piece in pieces if int(piece[0]) < size][-1] if len(pieces[0]) > 1 else pieces[0][0]
    return float(value.removesuffix("Bps"))
