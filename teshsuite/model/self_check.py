#!/usr/bin/env python3
"""With a libsimgrid whose own calls bypass the hooks, collsim stops and says so. Usage: self_check.py BUILD_DIR"""
import os
import re
import struct
from pathlib import Path

from harness import BUILD, FOLDER, TRAFFIC, run, write_platform

DT_NULL, DT_SYMBOLIC = 0, 16


def bind_symbolically(library, copy):
    """Puts DT_SYMBOLIC, which -Bsymbolic sets, in the first spare entry of the dynamic section."""
    image = bytearray(library.read_bytes())
    offset = int(re.search(r"Dynamic section at offset (\w+)", run("readelf", "--dynamic", library).stdout)[1], 16)
    entry = struct.Struct("ll")
    while entry.unpack_from(image, offset)[0] != DT_NULL:
        offset += entry.size
    entry.pack_into(image, offset, DT_SYMBOLIC, 0)
    copy.write_bytes(image)


name, path = re.search(r"(libsimgrid\S+) => (\S+)", run("ldd", BUILD / "bin/collsim").stdout).groups()
libraries = FOLDER / "lib"
libraries.mkdir()
bind_symbolically(Path(path), libraries / name)
platform = write_platform({})
point = ["--platform", platform, "--np", 2, "--collective", "gather", "--sizes", 8]
for command in (["exec", "--platform", platform, "-n", 2, TRAFFIC, "isend,0,1,8"], ["study", *point],
                ["run", *point, "--algorithm", "linear", "--model", "stock"]):
    assert run(BUILD / "bin/collsim", *command).returncode == 0
    done = run(BUILD / "bin/collsim", *command, env=os.environ | {"LD_LIBRARY_PATH": str(libraries)})
    assert done.returncode == 1 and not done.stdout and "bypass collsim's hooks" in done.stderr, done
