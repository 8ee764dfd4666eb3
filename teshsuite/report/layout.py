"""The pages in Chromium: on a phone and on a desk, light and dark."""
import pathlib
import unittest

from browser import DESK, PHONE, Browser
from harness import AWKWARD, CLUSTER, SOURCE
from reading import ReportCase

FAULTS = pathlib.Path(__file__).with_name("faults.js").read_text()

# Counts the pixels of each colour in a screenshot.
CURVE_PIXELS = """(async () => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob('%s'), c => c.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  canvas.drawImage(picture, 0, 0);
  const pixels = canvas.getImageData(0, 0, picture.width, picture.height).data;
  return %s.map(colour => {
    let count = 0;
    for (let i = 0; i < pixels.length; i += 4)
      count += colour.every((part, j) => Math.abs(part - pixels[i + j]) < 24);
    return count;
  });
})()"""
MIDDLE_OF_FIRST_CHART = """(() => {
  const box = document.querySelector('.pair .wide-only svg').getBoundingClientRect();
  return {x: box.left + scrollX + box.width * 0.4, y: box.top + scrollY + box.height * 0.22, width: box.width * 0.4,
          height: box.height * 0.58, scale: 3};
})()"""
WINNER_AND_LIBRARIES = [[27, 31, 36], [0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167]]


class Layout(ReportCase):
    def test_every_kind_of_page(self):
        libraries = "smpi:mpich,smpi:ompi,smpi:mvapich2,smpi:impi"
        self.study(out="d", platform=SOURCE / "platforms/dragonfly.xml", hostfile=None, per_host=2, np="4,26",
                   sizes="8,512,4KiB", algorithms=f"mixed:plan=s2-s3l2-x5:segments=2:awaited=131072,{libraries}")
        self.write(AWKWARD + ".xml", CLUSTER)
        self.study(out=AWKWARD, platform=AWKWARD + ".xml", hostfile=None, np=2, sizes="8,16", algorithms=libraries)
        self.collsim(*self.words(out="sweep", sizes=8, algorithms="ring", vary="latency=2x"))
        self.collsim("tune", "--platform=m.xml", "--np=4", "--time=2s", "--collective=allreduce", "--sizes=8",
                     "--out=tuned")
        tied = self.report(AWKWARD).folder
        folders = [self.report().folder, tied, self.report("d", AWKWARD).folder, self.report("sweep").folder,
                   self.here / "tuned"]
        with Browser() as browser:
            for page in (folder / "report.html" for folder in folders):
                self.assertEqual(len(browser.load(page)), 1, "it asks for nothing but itself")
                for screen, theme in (PHONE, "light"), (PHONE, "dark"), (DESK, "dark"), (DESK, "light"):
                    with self.subTest(page=page.parent.name, width=screen[0], theme=theme):
                        browser.view(screen, theme)
                        self.assertEqual(browser.evaluate(FAULTS), [])
            browser.load(tied / "report.html")
            self.assert_tied_curves_show(browser)

    def assert_tied_curves_show(self, browser):
        self.assertRegex(browser.evaluate("document.body.innerText"), "curves of winner, MPICH .* Intel MPI .*coincide")
        shot = browser.call("Page.captureScreenshot", clip=browser.evaluate(MIDDLE_OF_FIRST_CHART),
                            captureBeyondViewport=True)["data"]
        self.assertGreater(min(browser.evaluate(CURVE_PIXELS % (shot, WINNER_AND_LIBRARIES))), 100)


unittest.main()
