"""`collsim report`: the page as Chromium shows it, and its figures."""
import base64
import html
import json
import math
import os
import re
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
from xml.sax.saxutils import quoteattr

from harness import AWKWARD, CLUSTER, COLLSIM, Case

# The report forbids scripts, so a page around it does the looking.
PROBE = """<!DOCTYPE html><meta charset="utf-8"><iframe src="d/report.html" width="%d" height="800" onload="
  const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  document.querySelector('pre').textContent = JSON.stringify({
    title: page.title, text: page.body.innerText, advice: all('.advice')[0].innerText,
    command: page.getElementById('command').textContent, tags: all('*').map(e => e.localName),
    images: all('img').map(image => [image.src, image.naturalWidth]),
    tables: all('table').map(table => [...table.rows].map(row => [...row.cells].map(cell => cell.textContent.trim()))),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth});
"></iframe><pre></pre>"""

QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"]


class Page(Case):
    def browse(self, width=1200):
        self.write("probe.html", PROBE % width)
        command = ["chromium", *QUIET, *(["--no-sandbox"] if os.geteuid() == 0 else []),
                   "--allow-file-access-from-files", f"--user-data-dir={self.here}/profile", "--dump-dom",
                   (self.here / "probe.html").as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
        seen = json.loads(html.unescape(re.search(r"<pre>(.*)</pre>", dom, re.S).group(1)))
        self.assertFalse(seen["overflows"])
        self.assertTrue(all(width > 0 for _, width in seen["images"]))
        self.assertEqual(sorted(base64.b64decode(source.split(",")[1]) for source, _ in seen["images"]),
                         sorted(content for content, _ in self.files("d/figures").values()))
        return seen

    def labels(self, figure):
        tree = ElementTree.parse(self.here / f"d/figures/{figure}.svg")
        return ["".join(text.itertext()).strip() for text in tree.iter("{http://www.w3.org/2000/svg}text")]

    def repeat(self, command):
        path = f"{os.path.dirname(COLLSIM)}:{os.environ['PATH']}"
        return json.loads(subprocess.check_output(command + " --format json", shell=True, cwd="d",
                                                  env={**os.environ, "PATH": path}))

    def test_the_page_tells_what_the_rows_do(self):
        rows = self.study(out="made", np="4,6", sizes="8,4KiB,256KiB", algorithms=None)
        os.remove("m.xml")
        os.remove("m.hosts")
        os.rename("made", "d")
        self.assertEqual(self.collsim("report", "d").stdout, "d/report.html\n")
        seen = self.browse()

        points = [[row for row in rows if (row["ranks"], row["bytes"]) == (6, size)] for size in (8, 4096, 262144)]
        losses = {library: [row["time_s"] / point[0]["time_s"]
                            for point in points for row in point if row["algorithm"] == f"smpi:{name}"]
                  for name, library in (("mpich", "MPICH"), ("ompi", "Open MPI"), ("mvapich2", "MVAPICH2"),
                                        ("impi", "Intel MPI"))}
        titles, *table = seen["tables"][0]
        self.assertEqual([line[titles.index("winner")] for line in table], [point[0]["algorithm"] for point in points])
        for library, each in losses.items():
            self.assertEqual([line[titles.index(library)] for line in table], [f"{loss:.2f}×" for loss in each])
        best = min(losses, key=lambda library: math.prod(losses[library]))
        self.assertIn(f"{math.prod(losses[best]) ** (1 / 3):.2f}× as fast on average as {best}", seen["advice"])
        self.assertLessEqual({"winner", "floor", "MPICH", "Intel MPI", "256 KiB"}, set(self.labels("time-6-ranks")))
        self.assertLessEqual({"4", "6", "4 KiB"}, set(self.labels("winners")))
        self.assertLessEqual({"inside a host", "between hosts"}, set(self.labels("timeline")))
        failed = [row for row in rows if row["status"] not in ("ok", "pruned")]
        self.assertIn(failed[0]["reason"], seen["text"])
        self.assertEqual({(line[0], line[1]) for line in seen["tables"][-1][1:]},
                         {(row["algorithm"], row["status"]) for row in failed})
        self.assertIn("network/model", seen["text"])
        self.assertEqual(self.repeat(seen["command"]), rows)

    def test_names_stay_text(self):
        name, link = AWKWARD + "\\", "\\'\"`touch ran`<b>&#x41;%s"
        self.write(name + ".xml", CLUSTER.replace('id="c"', f"id={quoteattr(link)}"))
        rows = self.study(out="d", platform=name + ".xml")
        self.collsim("report", "d")
        seen = self.browse(width=400)
        self.assertEqual(seen["title"], f"Allreduce on {name}.xml")
        self.assertIn(link, seen["text"])
        self.assertEqual(seen["tags"].count("img"), len(os.listdir("d/figures")))
        self.assertIn(f"{link}_link_0_UP"[-20:], " ".join(self.labels("links")))
        self.assertEqual(self.repeat(seen["command"]), rows)
        self.assertEqual(list(self.here.rglob("ran")), [])

    def text(self, *options):
        self.collsim("report", "d", *options)
        return (self.here / "d/report.html").read_text()

    def test_the_traffic_of_a_ring(self):
        """Four ranks on four hosts: each sends six quarters of 1 MiB, one after another, over its own link."""
        self.study(out="d", hostfile=None, sizes="1MiB", algorithms="ring")
        cells = re.search(r"<tr><td>ring<td.*", self.text()).group().split('<td class="n">')
        self.assertEqual([cell.replace("\xa0", " ") for cell in cells[2:7]], ["24", "6", "24", "6.0 MiB", "1.5 MiB"])

    def test_the_steps_of_an_aggregation(self):
        """Ten ranks form groups of 4, 3 and 3, whose leaders then form one."""
        self.study(out="d", collective="aggregate", np=10, sizes=64, algorithms="balanced")
        steps = self.text().split("<h3>Steps of balanced")[1].replace('<td class="n">', " ")
        self.assertEqual(re.findall(r"<tr> (\d+ \d+ \d+) ", steps)[:2], ["1 3 4", "2 1 3"])

    def test_studies_with_little_to_draw(self):
        for changes, expected in (({"np": 1}, "On 1 rank"), ({"sizes": 0}, "On 4 ranks"),
                                  ({"sizes": "0,8"}, "time-4-ranks"), ({"np": "2,4,8", "sizes": 8}, "time-by-ranks"),
                                  ({"np": 2}, "Why"), ({"collective": "gather", "algorithms": None}, "Gather on"),
                                  ({"np": 1, "algorithms": "smpi:rab"}, "none is named")):
            with self.subTest(changes):
                shutil.rmtree("d", ignore_errors=True)
                self.study(out="d", **changes)
                text = self.text()
                self.assertIn(expected, text)
                self.assertNotRegex(re.sub(r'base64,[^"]*', "", text), r"\b(nan|inf|null)\b|cannot be shown")

    def test_choosing_the_timeline(self):
        self.study(out="d", np="4,6")
        self.assertIn("at 8 B on 4 ranks</h2>", self.text("--np", 4, "--size", 8))
        self.assertNotIn("<h2>Why", self.text("--no-timeline"))
        self.refused(["report", "d", "--size", "16"], "no winner at that")

    def test_a_time_that_no_longer_comes_out(self):
        self.study(out="d", sizes=8, algorithms="ring")
        record = json.loads((self.here / "d/points/4-8.json").read_text())
        record["rows"][0]["time_s"] *= 2
        self.write("d/points/4-8.json", json.dumps(record))
        self.assertIn("cannot be shown: this collsim gives it", self.text())

    def test_it_replaces_only_its_own_files(self):
        self.refused(["report", "."], "holds no study")
        self.study(out="d")
        for name in "report.html", "figures/winners.svg":
            self.write(f"d/{name}", "mine")
            before = self.files("d")
            self.refused(["report", "d"], "is not from `collsim report`")
            self.assertEqual(self.files("d"), before)
            os.remove(f"d/{name}")
        done = self.collsim("report", "d", status=1, env={**os.environ, "PATH": str(self.here)})
        self.assertIn("install gnuplot", done.stderr)


unittest.main()
