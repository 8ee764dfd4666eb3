"""Which rows a study directory reuses, and what it refuses."""
import json
import os
import shutil
import subprocess
import unittest

from harness import CLUSTER, COLLSIM, FIXTURE, SOURCE, Case

IN_PARTS = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="z" routing="Full">
    <include file="parts/hosts.xml"/>
    <link id="l" bandwidth="1GBps" latency="1us" bandwidth_file="parts/load.txt"/>
    <route src="a" dst="b"><link_ctn id="l"/></route>
  </zone>
</platform>
"""


class Reuse(Case):
    def test_more_points_keep_the_old_ones(self):
        self.assertEqual(self.study(out="d"), self.study())
        before = self.files("d")
        wider = {"np": "4,6", "sizes": "8,64,1KiB"}
        self.assertEqual(self.study(out="d", **wider), self.study(**wider))
        self.assertLessEqual(before.items(), self.files("d").items())
        self.assertEqual(len(os.listdir("d/points")), 6)
        self.assertEqual(self.study(out="d", sizes="64"), self.study(sizes="64"))

    def test_a_file_system_without_links(self):
        done = self.collsim(*self.words(out="d"), env={**os.environ, "LD_PRELOAD": os.environ["NO_LINKS"]})
        self.assertEqual(done.stderr, "")
        self.study(out="e")
        self.assertEqual(self.files("d").keys(), self.files("e").keys())

    def test_every_other_input_is_refused(self):
        self.study(out="d")
        before = self.files("d")
        self.write("faster.xml", CLUSTER.replace('bw="1GBps"', 'bw="2GBps"'))
        self.write("other.hosts", "n0:4\n")
        for change in ({"platform": "faster.xml"}, {"hostfile": "other.hosts"}, {"hostfile": None}, {"op": "max"},
                       {"type": "int"}, {"seed": 2}, {"map_by": "node"}, {"algorithms": "ring"},
                       {"reduce_rate": "1GBps"}):
            self.refused(self.words(out="d", **change), "--" + next(iter(change)).replace("_", "-"))
        for flag in "--in-place", "--exhaustive", "--oversubscribe":
            self.refused(self.words(flag, out="d"), f"no {flag}")
        self.refused(self.words(out="d", collective="gather", algorithms=None), "--collective allreduce")
        shutil.copy("faster.xml", "m.xml")
        self.refused(self.words(out="d"), "another --platform file")
        self.assertEqual(self.files("d"), before)

    def test_the_same_study_in_other_words(self):
        rows = self.study(out="d")
        before = self.files("d")
        self.write("elsewhere/renamed.xml", CLUSTER.replace("<cluster", "<!-- a remark -->\n<cluster"))
        self.assertEqual(self.study(out="d", platform="elsewhere/renamed.xml", op="sum", type="double", seed=1, jobs=1,
                                    map_by="slot", sizes="1024,8"), rows)
        self.assertEqual(self.files("d"), before)

    def test_includes_and_profiles_are_inputs_too(self):
        self.write("m.xml", IN_PARTS)
        parts = {"parts/hosts.xml": '<host id="a" speed="1Gf"/><host id="b" speed="1Gf"/>', "parts/load.txt": "0 5e8\n"}
        for name, text in parts.items():
            self.write(name, text)
        small = {"hostfile": None, "np": 2}
        self.assertEqual(self.study(out="d", **small), self.study(**small))
        for name, text in parts.items():
            self.write(name, text.replace("1Gf", "2Gf").replace("5e8", "4e8"))
            self.refused(self.words(out="d", **small), "another --platform file")
            self.write(name, text)
        rows = self.study(sizes="64", **small)
        shutil.rmtree("parts")
        os.rename("d", "moved")
        self.assertEqual(self.study(out="moved", platform="moved/inputs/platform/m.xml", sizes="64", **small), rows)

    def test_a_copy_is_the_same_platform(self):
        """Slurm's tasks rely on it."""
        for platform in *(SOURCE / "platforms").glob("*.xml"), *(SOURCE / "teshsuite/platform/old").glob("*.xml"):
            tiny = {"out": platform.parent.name + platform.stem, "hostfile": None, "np": 2, "sizes": 8,
                    "algorithms": "ring"}
            if subprocess.run([COLLSIM, *self.words(platform=platform, **tiny)], capture_output=True).returncode == 0:
                self.study(platform=f"{tiny['out']}/inputs/platform/{platform.name}", **tiny)
            else:
                self.assertEqual(platform.parent.name, "old")

    def test_workloads_are_inputs(self):
        uneven = {"collective": "aggregate", "algorithms": "flat"}
        self.write("sizes.txt", "10\n200\n0\n55\n")
        drawn = {**uneven, "distribution": "normal:20%", "shared_bytes": 4}
        listed = {**uneven, "sizes_file": "sizes.txt", "sizes": None, "np": None}
        self.assertEqual(self.study(out="d", **drawn), self.study(**drawn))
        self.assertEqual(self.study(out="e", **listed), self.study(**listed))
        self.refused(self.words(out="d", **{**drawn, "distribution": "normal:30%"}), "--distribution normal:20%")
        self.write("sizes.txt", "200\n10\n0\n55\n")
        self.refused(self.words(out="e", **listed), "another --sizes-file file")

    def edit_point(self, **fields):
        path = self.here / "d/points/4-8.json"
        record = json.loads(path.read_text())
        record["rows"][-1].update(fields)
        path.write_text(json.dumps(record))

    def test_rows_that_met_a_limit_run_again_under_a_higher_one(self):
        limits = {"timeout": "100s", "memory": "1GiB"}
        rows = self.study(out="d", **limits)
        for mark, higher in (({"status": "timeout"}, {"timeout": "200s"}),
                             ({"checked": "too big"}, {"memory": "2GiB"})):
            self.edit_point(**mark)
            untouched = self.files("d")["points/4-1024.json"]
            self.assertNotEqual(self.study(out="d", **limits), rows)
            self.assertNotEqual(self.study(out="d", timeout="50s", memory="512MiB"), rows)
            self.assertEqual(self.study(out="d", **{**limits, **higher}), rows)
            self.assertEqual(self.files("d")["points/4-1024.json"], untouched)

    def test_a_real_timeout(self):
        slow = {"np": 16, "sizes": "1MiB", "algorithms": "segmented_ring:segment=4KiB"}
        self.assertEqual(self.study(out="d", timeout="1ms", **slow)[0]["status"], "timeout")
        self.assertEqual(self.study(out="d", **slow)[0]["status"], "ok")

    def test_a_damaged_point_runs_again(self):
        rows = self.study(out="d")
        self.study(out="other", op="max")
        whole = (self.here / "d/points/4-8.json").read_text()
        for text in ("", whole[:len(whole) // 2], "[]", (self.here / "d/points/4-1024.json").read_text(),
                     (self.here / "other/points/4-8.json").read_text()):
            self.write("d/points/4-8.json", text)
            done = self.collsim(*self.words(out="d"))
            self.assertIn("4-8.json is damaged", done.stderr)
            self.assertEqual(json.loads(done.stdout), rows)

    def test_an_edited_directory_is_refused(self):
        self.study(out="d")
        for name, old, new, cause in (("inputs/platform/m.xml", '"1us"', '"2us"', "has changed"),
                                      ("inputs/hostfile/m.hosts", "n0:2", "n0:3", "has changed"),
                                      ("study.json", '"allreduce"', '"gather"', "was edited"),
                                      ("study.json", '"collsim_study": 2', '"collsim_study": 4', "has format 4"),
                                      ("study.json", '"id":', '"id"', "study.json:3")):
            whole = (self.here / "d" / name).read_text()
            self.write(f"d/{name}", whole.replace(old, new))
            self.refused(self.words(out="d"), cause)
            self.refused(["report", "d"], cause)
            self.write(f"d/{name}", whole)

    def test_other_files_are_safe(self):
        self.write("d/notes.txt", "mine")
        self.study(out="d")
        self.assertEqual((self.here / "d/notes.txt").read_text(), "mine")
        for number, name in enumerate(("study.json", "inputs/a", "points/4-8.json")):
            self.write(f"{number}/{name}", "{}")
            before = self.files(str(number))
            self.refused(self.words(out=number), "give another")
            self.assertEqual(self.files(str(number)), before)
        self.refused(self.words(out="m.xml"), "not a directory")
        self.refused(self.words(out="new", np=1000), "do not fit")
        self.assertFalse(os.path.exists("new"))

    def test_format_1_opens_but_takes_no_rows_of_this_build(self):
        shutil.copytree(FIXTURE, "d")
        before = self.files("d")
        self.refused(self.words(out="d", platform="d/inputs/platform/m.xml", hostfile="d/inputs/hostfile/m.hosts"),
                     "collsim")
        self.collsim("report", "d", "--out", "r")
        self.assertIn("On 6 ranks, use", (self.here / "r/report.html").read_text())
        self.assertEqual(self.files("d"), before)


unittest.main()
