"""Usage: python3 teshsuite/includes/check.py [ROOT]. Checks who depends on whom in coll/ and tools/.

Within each folder, its subfolders and files must depend on each other without a cycle. NAME.c and NAME.h are one file.
The top folders depend downwards only, and of them only tools/simgrid includes SimGrid's headers.
A benchmark is no layer: it may be a program for stock SimGrid.
Nothing outside a collective's own files names it, but for its rows in the tables."""
import graphlib
import os
import pathlib
import re
import sys

LAYERS = ["coll", "tools/measure", "tools/simgrid", "tools/collsim"]  # from the bottom up
SEARCH_PATH = ["tools/collsim", "tools", "coll", "coll/include"]
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)')
# smpicc puts SMPI's helpers into every MPI program, so they count as part of that MPI.
SIMGRID_HEADER = re.compile(r"(simgrid|smpi|xbt)[/._](?!helpers)")
SOURCE_SUFFIXES = {".c", ".h", ".cpp", ".hpp", ".def", ".inc"}
TABLES = {"coll/collectives/catalog.c", "coll/include/coll/coll.h", "tools/collsim/collectives/facts.c"}
OWN_FILES = ["coll/collectives/{}/*", "coll/pmpi/calls/{}.c", "coll/pmpi/calls/{}_block.c", "coll/programs/{}.c",
             "tools/collsim/collectives/{}.c"]
# Names such as `gather` are also plain words, and SMPI has algorithms for them. These forms mean libcoll's collective.
NAMINGS = [r"collectives/{}/", r"\b{}_(collective|facts|families|algorithms)\b", r"\b\w+_{}_ROWS?\b",
           r'\b(catalog_find|\w*cmp\w*|g_str_equal)\([^;]*?"{}"']
COMMENT = re.compile(r"/\*.*?\*/", re.S)


def find_header(source, name, quoted, files):
    """The project's file that the compiler would find, or None."""
    own_tree_first = sorted(SEARCH_PATH, key=lambda folder: not source.is_relative_to(folder))
    for folder in [source.parent] * quoted + own_tree_first:
        header = pathlib.Path(os.path.normpath(pathlib.Path(folder, name)))
        if header in files:
            return header
    return None


def sources(root):
    files = {path.relative_to(root) for top in ("coll", "tools") for path in (root / top).rglob("*")
             if path.suffix in SOURCE_SUFFIXES}
    if not files:
        sys.exit(f"{root} has no sources in coll/ or tools/")
    return files


def includes(root):
    """For each #include: where it stands, its file, the name that it gives, and the project's header or None."""
    files = sources(root)
    for source in sorted(files):
        for number, line in enumerate((root / source).read_text().splitlines(), 1):
            if match := INCLUDE.match(line):
                yield f"{source}:{number}", source, match[2], find_header(source, match[2], match[1] == '"', files)


def layer_of(path):
    return next((height for height, folder in enumerate(LAYERS) if path.is_relative_to(folder)), None)


def siblings(source, header):
    """The two files or folders at which their paths part, or None for one file's two halves."""
    def chain(path):
        return [f"{folder}/" for folder in reversed(path.parents)] + [str(path.with_suffix(""))]
    return next((pair for pair in zip(chain(source), chain(header)) if pair[0] != pair[1]), None)


def cycles(uses):
    """`uses[a][b]` tells how a uses b. Each cycle that is found loses its thinnest link, so that others show."""
    while True:
        try:
            graphlib.TopologicalSorter(uses).prepare()
            return
        except graphlib.CycleError as error:
            ring = error.args[1][::-1]
        links = list(zip(ring, ring[1:]))
        yield "\n    ".join(["a cycle: " + " -> ".join(ring), *(uses[user][used][0] for user, used in links)])
        user, used = min(links, key=lambda link: len(uses[link[0]][link[1]]))
        del uses[user][used]


def namings(root):
    """The places where a collective is named outside its own files."""
    names = sorted(folder.name for folder in (root / "coll/collectives").iterdir() if folder.is_dir())
    any_name = "|".join(names)
    naming = re.compile("|".join(form.format(f"(?P<name{i}>{any_name})") for i, form in enumerate(NAMINGS)), re.I)
    for source in sorted(sources(root)):
        if layer_of(source) is None or str(source) in TABLES:
            continue
        code = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), (root / source).read_text())
        for match in naming.finditer(code):
            name = next(filter(None, match.groupdict().values())).lower()
            if not any(source.match(own.format(name)) for own in OWN_FILES):
                line = code.count("\n", 0, match.start()) + 1
                yield f"{source}:{line}: only its own files may name {name}"


def faults(root):
    uses = {}
    for place, source, name, header in includes(root):
        if not header:
            if SIMGRID_HEADER.match(name) and layer_of(source) not in (None, LAYERS.index("tools/simgrid")):
                yield f"{place}: only tools/simgrid may include SimGrid's {name}"
        elif layer_of(source) is not None and (layer_of(header) is None or layer_of(header) > layer_of(source)):
            yield f"{place}: {header} is not below {LAYERS[layer_of(source)]}"
        elif pair := siblings(source, header):
            uses.setdefault(pair[0], {}).setdefault(pair[1], []).append(f"{place} includes {header}")
    yield from cycles(uses)
    yield from namings(root)


if __name__ == "__main__":
    found = list(faults(pathlib.Path(sys.argv[1]) if sys.argv[1:] else pathlib.Path(__file__).resolve().parents[2]))
    sys.exit("\n".join(found) or 0)
