"""`collsim report`: what the page says of a study."""
import json
import math
import os
import re
import shutil
import unittest
from xml.sax.saxutils import quoteattr

from harness import AWKWARD, CLUSTER, SOURCE
from reading import ReportCase, plain

LIBRARIES = {"mpich": "MPICH", "ompi": "Open MPI", "mvapich2": "MVAPICH2", "impi": "Intel MPI"}


class Page(ReportCase):
    def repeated(self, page):
        return json.loads(self.shell(page.command("repeat") + " --format json", cwd="d"))

    def test_the_page_tells_what_the_rows_do(self):
        rows = self.study(out="made", np="4,6", sizes="8,4KiB", algorithms=None)
        os.remove("m.xml")
        os.remove("m.hosts")
        os.rename("made", "d")
        page = self.report()

        points = [[row for row in rows if (row["ranks"], row["bytes"]) == (6, size)] for size in (8, 4096)]
        self.assertEqual([line["winner"].split()[0] for line in page.table("The fastest").values()],
                         [point[0]["algorithm"] for point in points])
        losses = {library: [row["time_s"] / point[0]["time_s"]
                            for point in points for row in point if row["algorithm"] == f"smpi:{name}"]
                  for name, library in LIBRARIES.items()}
        for library, each in losses.items():
            self.assertEqual([line[f"{library} (SMPI)"] for line in page.table("Each rival").values()],
                             [f"{loss:.2f}×" for loss in each])
        best = min(losses, key=lambda library: math.prod(losses[library]))
        self.assertIn(f"{math.prod(losses[best]) ** 0.5:.2f}× as fast on average as SMPI's imitation of {best}",
                      page.advice)
        self.assertLessEqual({"winner", "floor", "MPICH (SMPI)", "4 KiB"}, set(page.labels("time-6-ranks")))
        self.assertLessEqual({"4", "6", "4 KiB"}, set(page.labels("winners")))
        self.assertLessEqual({"inside a host", "between hosts"}, set(page.labels("timeline")))
        failed = [row for row in rows if row["status"] not in ("ok", "pruned")]
        self.assertIn(failed[0]["reason"], page.text)
        listed = page.between('id="failures"', "</ul>")
        self.assertEqual(set(re.findall(r"<li><code>(.*?)</code>.*?<b>(\w+)</b>", listed)),
                         {(row["algorithm"], row["status"]) for row in failed})
        self.assertIn("network/model", page.text)
        self.assertEqual(re.findall("<h2[^>]*>(.*?)</h2>", page.markup)[-2:],
                         ["Getting it into a program", "How far to trust the times"])
        self.assertIn("only as true as the platform file", plain(page.between('id="trust"', "</ul>")))
        self.assertIn(f"Gain is the time of SMPI's imitation of {best} over the winner's", page.text)
        self.assertEqual(page.markup.count("<table"), len(re.findall(r'"caption">[^<]+</p>\n<div', page.markup)))
        self.assertEqual(self.repeated(page), rows)

    def test_the_winner_is_put_in_words(self):
        self.study(out="d", np=8, sizes=64, algorithms="mixed:plan=s2-x4")
        self.assertIn("Reduce-scatter inside each host (2 ranks), then exchange across 4 hosts",
                      self.report().table("The fastest")["64 B"]["winner"])

    def test_each_term_is_explained_before_the_next_heading(self):
        self.study(out="d", np=8, sizes=64, algorithms="mixed:plan=s2-s4l2:segments=2,smpi:lr")
        parts = re.split("<h2", self.report().markup)
        for term in "plan", "lanes", "segments", "ports", "reduce-scatter", "floor", "SMPI", "drop-in", "libcoll":
            first = next(part for part in parts if term.lower() in plain(part).lower())
            self.assertIn(f"<dt>{term}<dd>", first)

    def test_an_imitation_is_named_as_one(self):
        self.study(out="d", sizes=8, algorithms="ring,smpi:mpich,smpi:impi")
        record = json.loads((self.here / "d/points/4-8.json").read_text())
        next(row for row in record["rows"] if row["algorithm"] == "smpi:impi").update(
            status="crash", time_s=None, checked=None, reason="Segmentation fault")
        self.write("d/points/4-8.json", json.dumps(record))
        page = self.report()
        self.assertEqual(page.table("Each rival")["8 B"]["Intel MPI (SMPI)"], "crash in SMPI")
        self.assertIn("SMPI's imitation of Intel MPI's choice, not the real library): crash", page.text)
        self.assertNotRegex(page.text, r"(?<!imitation of )Intel MPI(?! \(SMPI\))")

    def test_a_tie_is_no_win(self):
        self.study(out="d", hostfile=None, sizes="8,16", algorithms="smpi:rdb,smpi:mpich")
        page = self.report()
        self.assertIn("nothing to gain", page.advice)
        self.assertIn("Ties with smpi:", page.table("The fastest")["8 B"]["winner"])
        self.assertRegex(page.text, r"Why \S+ ties at .* so neither wins")
        self.assertRegex(page.text, r"The curves of winner, MPICH \(SMPI\) and best built-in coincide")
        self.assertNotIn("1.00×", page.text)

    def test_patterns(self):
        self.study(out="d", np=8, sizes=64, algorithms="mixed:plan=s2-x4:segments=2")
        self.assertEqual(self.phases(), ["Step 1 2 ranks in each of 4 hosts: 8 messages of 32 B",
                                         "Step 2 4 hosts: 24 messages of 32 B",
                                         "Step 3 2 ranks in each of 4 hosts: 8 messages of 32 B"])
        shutil.rmtree("d")
        self.study(out="d", np=8, sizes=64, collective="gather", algorithms="smpi:ompi_binomial")
        self.assertEqual(self.phases(), ["Step 1 2 ranks in each of 4 hosts: 4 messages of 64 B",
                                         "Step 2 4 hosts: 2 messages of 128 B", "Step 3 4 hosts: 1 message of 256 B"])

    def test_a_pattern_of_many_ranks(self):
        """Only the page is tested, so the rows are those of a smaller study."""
        self.study(out="d", platform=SOURCE / "platforms/large.xml", hostfile=None, per_host=32, sizes=8,
                   algorithms="recursive_doubling")
        self.write("d/points/4096-8.json", re.sub(r'"ranks": *4', '"ranks": 4096',
                                                  (self.here / "d/points/4-8.json").read_text()))
        os.remove("d/points/4-8.json")
        phases = self.phases("d", "--no-timeline")
        self.assertEqual(len(phases), 12)
        self.assertEqual(phases[5], "Step 6 32 hosts in each of 4 leaf switches: 4096 messages of 8 B")
        self.assertLess(os.path.getsize("d/report.html"), 200000)

    def phases(self, *words):
        return [plain(caption) for caption in re.findall("<figcaption>(<b>Step.*?)</fig", self.report(*words).markup)]

    def test_late_ranks(self):
        rows = self.study(out="d", sizes=8, arrival="late-rank:50us@3", algorithms="ring,recursive_doubling")
        page = self.report()
        self.assertIn("from the last arrival to the last return", page.text)
        self.assertIn("rank 3 is 50 us late", page.text)
        self.assertEqual(page.table("Ranks do not")["8 B"]["in the call"], f"{rows[0]['mean_s'] * 1e6:.3g} us")
        self.assertEqual(page.table("Where the time")["in all"]["winner"], f"{rows[0]['time_s'] * 1e6:.3g} us")

    def test_names_stay_text(self):
        name, link = AWKWARD + "\\", "\\'\"`touch ran`<b>&#x41;%s id='black'"
        platform = CLUSTER.replace('id="c"', f"id={quoteattr(link)}").replace('suffix=""', 'suffix="&lt;i>"')
        self.write(name + ".xml", platform)
        rows = self.study(out="d", platform=name + ".xml", hostfile=None)
        page = self.report()
        self.assertEqual(plain(page.between("<title>", "</title>")), f"Allreduce on {name}.xml")
        self.assertIn(f"{link}_link_0_", page.text)
        self.assertIn("host n0<i>", " ".join(page.labels("links")))
        self.assertNotRegex(page.markup, "<img|<i>|<b>&#x41")
        self.assertEqual(self.repeated(page), rows)
        self.assertEqual(list(self.here.rglob("ran")), [])

    def test_the_steps_of_an_aggregation(self):
        """Ten ranks form groups of 4, 3 and 3, whose leaders then form one."""
        self.study(out="d", collective="aggregate", np=10, sizes=64, algorithms="balanced")
        steps = self.report().table("Steps of balanced")
        self.assertEqual([(step["groups"], step["largest group"]) for step in steps.values()], [("3", "4"), ("1", "3")])

    def test_studies_with_little_to_draw(self):
        for changes, expected in (({"np": 1}, "On 1 rank"), ({"sizes": 0}, "On 4 ranks"),
                                  ({"sizes": "0,8"}, "time-4-ranks"), ({"np": "2,4,8", "sizes": 8}, "time-by-ranks"),
                                  ({"np": 2}, "Why"), ({"np": 1, "algorithms": "smpi:rab"}, "none is named"),
                                  ({"collective": "barrier", "sizes": None, "algorithms": "mixed"}, "Barrier on")):
            with self.subTest(changes):
                shutil.rmtree("d", ignore_errors=True)
                self.study(out="d", **changes)
                text = self.report().text
                self.assertIn(expected, text)
                self.assertNotRegex(text, r"\b(nan|inf|null)\b|cannot be shown|not drawn|<code")

    def test_choosing_the_timeline(self):
        self.study(out="d", np="4,6")
        self.assertIn("at 8 B on 4 ranks</h2>", self.report("d", "--np", 4, "--size", 8).markup)
        self.assertNotIn("<h2>Why", self.report("d", "--no-timeline").markup)
        for option in "--size=16", "--np=-1":
            self.refused(["report", "d", option], "no winner at that")

    def test_a_time_that_no_longer_comes_out(self):
        self.study(out="d", sizes=8, algorithms="ring")
        record = json.loads((self.here / "d/points/4-8.json").read_text())
        record["rows"][0]["time_s"] *= 2
        self.write("d/points/4-8.json", json.dumps(record))
        self.assertIn("cannot be shown: this collsim gives it", self.report().text)

    def test_it_replaces_only_its_own_files(self):
        self.refused(["report", "."], "holds no study")
        self.study(out="d")
        for name in "report.html", "figures/timeline.svg":
            self.write(f"d/{name}", "mine")
            before = self.files("d")
            self.refused(["report", "d"], "is not from `collsim report`")
            self.assertEqual(self.files("d"), before)
            os.remove(f"d/{name}")
        done = self.collsim("report", "d", status=1, env={**os.environ, "PATH": str(self.here)})
        self.assertIn("install gnuplot", done.stderr)


unittest.main()
