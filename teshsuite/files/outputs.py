"""No output replaces an input, another output or a file of a study, by whatever path."""
import os
import shutil
import subprocess
import unittest

from harness import COLLSIM, FIXTURE, SOURCE, Case

SITE = ["--platform", "old/site.xml", "--hostfile", "old/site.hosts"]
SITE_FILES = ["old/site.xml", "old/parts/rack.xml", "old/parts/busy.profile"]
RUN = ["run", "--np", "2", "--algorithm", "linear"]

# Each command lacks only the name of its output.
WRITERS = {
    "map": ["map", "--platform", "m.xml", "-n", "2", "-o"],
    "run": [*RUN, "--platform", "m.xml", "--collective", "gather", "--sizes", "8", "--trace"],
    "export": ["export", "kept", "--to", "coll", "-o"],
    "generate": ["platform", "generate", "crossbar", "--hosts", "2", "-o"],
    "generate a hostfile": ["platform", "generate", "crossbar", "--hosts", "2", "--hostfile"],
    "import": ["platform", "import", SOURCE / "teshsuite/fuzz/seeds/import/tree.conf", "-o"],
    "fit": ["platform", "fit", "m.xml", "--to", SOURCE / "teshsuite/fit/latency.txt", "-o"],
    "upgrade": ["platform", "upgrade", "m.xml", "-o"],
    "topology": ["platform", "topology", "m.xml", "-o"],
}


class Outputs(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "teshsuite/platform/old", "old")
        shutil.copytree(FIXTURE, "kept")
        os.symlink(".", "here")

    def spares_everything(self, words, cause):
        with self.subTest(words=words):
            before = self.files(".")
            self.refused(words, cause)
            self.assertEqual(self.files("."), before)

    def link(self, make, target, name):
        if os.path.lexists(name):
            os.remove(name)
        make(target, name)
        return name

    def test_every_path_to_an_input(self):
        paths = ["m.xml", self.here / "m.xml", "old/../m.xml", "here/m.xml", self.link(os.symlink, "m.xml", "soft"),
                 self.link(os.link, "m.xml", "hard")]
        for path in paths:
            for name in "map", "run", "upgrade", "topology":
                self.spares_everything([*WRITERS[name], path], "another file")
        self.spares_everything(["map", "--platform", "soft", "-n", "2", "-o", "m.xml"], "the input soft")

    def test_every_kind_of_input(self):
        self.write("sizes", "8\n16\n")
        self.write("write.cfg", "DIM_1=4\n")
        self.write("program", "")
        uneven = [*RUN, *SITE, "--collective", "gatherv", "--sizes-file", "sizes", "--workload", "write.cfg", "--trace"]
        for words, inputs in [(["map", *SITE, "-n", "2", "-o"], [*SITE_FILES, "old/site.hosts"]),
                              (uneven, [*SITE_FILES, "old/site.hosts", "sizes", "write.cfg"]),
                              (["platform", "upgrade", "old/site.xml", "-o"], SITE_FILES),
                              (["platform", "topology", "old/site.xml", "-o"], SITE_FILES)]:
            for path in inputs:
                self.spares_everything([*words, path], "another file")
        self.spares_everything([*WRITERS["map"], "program", "./program"], "would replace the input")

    def test_a_plugin_and_its_header(self):
        self.write("my header.h", (SOURCE / "examples/star_allreduce.c").read_text())
        self.write("mine.c", '#include "my header.h"\n')
        run = ["run", "--platform", "m.xml", "--np", "2", "--collective", "allreduce", "--sizes", "8",
               "--plugin", "mine.c", "--algorithm", "plugin:mine", "--trace"]
        for path in "mine.c", "my header.h":
            self.spares_everything([*run, path], "would replace the input")

    def test_files_of_a_study(self):
        paths = ["kept/study.json", "kept/points/4-8.json", "here/kept/points/9-9.json", "kept/inputs/hostfile/m.hosts",
                 self.link(os.symlink, "kept/points/6-8.json", "soft")]
        for words in WRITERS.values():
            for path in paths:
                self.spares_everything([*words, path], "; write to another file")

    def test_points_on_another_disk(self):
        os.rename("kept/points", "elsewhere")
        os.symlink("../elsewhere", "kept/points")
        self.spares_everything([*WRITERS["export"], "kept/points/4-8.json"], "; write to another file")

    def test_two_outputs(self):
        for other in "./new.xml", "here/new.xml", self.link(os.symlink, "new.xml", "dangling"):
            self.spares_everything([*WRITERS["generate"], "new.xml", "--hostfile", other], "give each its own")

    def test_folders_as_outputs(self):
        shutil.copy("m.xml", "study.json")
        self.spares_everything(self.words(platform="study.json", out="."), "study.json")
        shutil.copy("m.xml", "report.html")
        self.spares_everything(["report", "kept", "--no-timeline", "--out", "."], "report.html")

    def test_a_log_behind_standard_output(self):
        self.write("log", "earlier\n")
        with open("log", "a") as log:
            subprocess.run([COLLSIM, *WRITERS["upgrade"], "/dev/stdout"], stdout=log, check=True)
        self.assertRegex((self.here / "log").read_text(), r"^earlier\n<\?xml")

    def test_other_files_are_replaced(self):
        self.write("mine/study.json", "{}")
        self.write("mine/points/old", "")
        for name, words in WRITERS.items():
            for path in "kept/beside", "mine/points/old", self.link(os.symlink, "kept/beside", "soft"):
                with self.subTest(name=name, path=path):
                    self.write(path, "stale")
                    self.collsim(*words, path)
                    self.assertNotIn("stale", (self.here / path).read_text())
            self.assertTrue(os.path.islink("soft"))
            self.collsim(*words, "/dev/null")


unittest.main()
