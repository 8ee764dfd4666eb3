"""Reads a report's text, tables and commands without a browser."""
import html
import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree

from harness import COLLSIM, Case

SECONDS = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


def plain(markup):
    markup = re.sub(r"<(svg|style).*?</\1>", "", markup, flags=re.S)
    text = re.sub(r"<[^>]*>", "", re.sub(r"<(small|br|dd)>", " ", markup))
    return " ".join(html.unescape(text).split())


def seconds(cell):
    number, unit = cell.split()[:2]
    return float(number) * SECONDS[unit]


class Report:
    def __init__(self, folder):
        self.folder = folder
        self.markup = (folder / "report.html").read_text()
        self.text = plain(self.markup)
        self.advice = plain(self.between('<p class="advice">', "</p>") or "")

    def between(self, start, end):
        found = re.search(f"{re.escape(start)}(.*?){re.escape(end)}", self.markup, re.S)
        return found and found[1]

    def table(self, caption):
        """The first whose caption starts so: by the label of each row, its cells by their titles."""
        markup = self.between(f'<p class="caption">{caption}', "</table>")
        titles, *rows = [[plain(cell) for cell in re.split(r"<t[hd](?: [^>]*)?>", row)[1:]]
                         for row in markup.split("<tr>")[1:]]
        return {row[0]: dict(zip(titles[1:], row[1:])) for row in rows}

    def command(self, purpose):
        return html.unescape(self.between(f'<pre class="{purpose}">', "</pre>"))

    def labels(self, figure):
        tree = ElementTree.parse(self.folder / f"figures/{figure}.svg")
        return ["".join(text.itertext()).strip() for text in tree.iter("{http://www.w3.org/2000/svg}text")]


class ReportCase(Case):
    def report(self, *words):
        return Report((self.here / self.collsim("report", *(words or ["d"])).stdout.rstrip("\n")).parent)

    def shell(self, command, **how):
        path = f"{os.path.dirname(COLLSIM)}:{os.environ['PATH']}"
        done = subprocess.run(["sh", "-ec", command], env={**os.environ, "PATH": path}, capture_output=True, text=True,
                              **how)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout
