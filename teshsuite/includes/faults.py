"""The check of dependencies finds each kind of fault in a small tree."""
import pathlib
import subprocess
import sys
import tempfile
import unittest

CHECK = pathlib.Path(__file__).with_name("check.py")

# Each file, and what it includes or says.
SOUND = {
    "coll/base/span.h": ["<stdint.h>"],
    "coll/base/span.c": ['"base/span.h"'],
    "coll/base/list.h": ['"span.h"'],
    "coll/collectives/rows.h": ['"base/list.h"'],
    "coll/collectives/gather/gather.h": ['"collectives/rows.h"'],
    "coll/collectives/catalog.c": ['"collectives/gather/gather.h"'],
    "coll/pmpi/calls/gather.c": ['"collectives/gather/gather.h"', "serve(&gather_collective);"],
    "coll/base/words.c": ["/* gather_collective */", 'gather_sizes("gather");'],
    "tools/measure/trial.h": ['"base/span.h"', "<mpi.h>"],
    "tools/simgrid/server.h": ['"measure/trial.h"', "<simgrid/engine.h>"],
    "tools/bench/stock.c": ["<simgrid/actor.h>"],
    "tools/collsim/platform/read/reader.h": [],
    "tools/collsim/platform/write/dot.h": ['"platform/read/reader.h"'],
    "tools/collsim/study/study.h": ['"simgrid/server.h"', '"platform/read/reader.h"'],
}


class Faults(unittest.TestCase):
    def check(self, changes):
        with tempfile.TemporaryDirectory() as root:
            for name, headers in {**SOUND, **changes}.items():
                path = pathlib.Path(root, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text("".join(f"#include {line}\n" if line[0] in '<"' else line for line in headers))
            done = subprocess.run([sys.executable, "-B", CHECK, root], capture_output=True, text=True)
        self.assertEqual(done.returncode, int(bool(done.stderr)))
        return done.stderr

    def test_a_sound_tree(self):
        self.assertEqual(self.check({}), "")

    def test_each_fault(self):
        for name, header, words in [
                ("coll/base/span.c", '"base/list.h"', "coll/base/list -> coll/base/span"),
                ("coll/base/other.c", '"../collectives/rows.h"', "coll/base/ -> coll/collectives/"),
                ("tools/collsim/platform/write/dot.c", '"study/study.h"', "platform/ -> tools/collsim/study/"),
                ("tools/collsim/platform/read/zones.c", '"platform/write/dot.h"', "zones.c:1 includes"),
                ("coll/base/other.c", '"measure/trial.h"', "trial.h is not below coll"),
                ("tools/measure/other.c", '"simgrid/server.h"', "is not below tools/measure"),
                ("tools/simgrid/other.cpp", '"collsim/platform/read/reader.h"', "is not below tools/simgrid"),
                ("coll/base/other.c", "<smpi/smpi.h>", "other.c:1: only tools/simgrid"),
                ("tools/measure/other.c", '"xbt/config.h"', "only tools/simgrid"),
                ("tools/collsim/study/other.c", "<simgrid/version.h>", "only tools/simgrid"),
                ("coll/rules/other.c", '"collectives/gather/gather.h"',
                 "other.c:1: only its own files may name gather"),
                ("coll/pmpi/calls/bcast.c", "serve(&gather_collective);", "may name gather"),
                ("coll/patterns/rows.h", "#define OPENMPI_GATHER_ROWS", "may name gather"),
                ("tools/collsim/search/tables.c", "search_family gather_families[];", "may name gather"),
                ("tools/collsim/study/other.c", 'catalog_find("gather");', "may name gather"),
                ("tools/collsim/study/other.c", '!strcmp(which->name, "gather");', "may name gather")]:
            with self.subTest(name=name, header=header):
                self.assertIn(words, self.check({name: [header]}))


unittest.main()
