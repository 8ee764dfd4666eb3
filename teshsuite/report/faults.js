// Lists what is wrong with the page as it is laid out now.
(() => {
  const faults = [], all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const shown = element => element.getBoundingClientRect().width > 0;
  const words = element => element.textContent.trim().slice(0, 40);
  const overlap = (a, b, slack) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
                                   Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  const lightness = colour => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map(part => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const contrast = (a, b) => Math.max(lightness(a) / lightness(b), lightness(b) / lightness(a));
  const backdrop = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith('rgba') ? backdrop(element.parentElement) : colour;
  };

  scrollTo(0, 0);
  if (all('tbody tr')[0].getBoundingClientRect().bottom > innerHeight)
    faults.push('the first answer is below the first screen');
  all('details').forEach(fold => fold.open = true);
  if (document.documentElement.scrollWidth > innerWidth)
    faults.push('the page scrolls sideways');
  if ((lightness(backdrop(document.body)) < 0.5) !== matchMedia('(prefers-color-scheme: dark)').matches)
    faults.push('the page ignores the theme');

  for (const element of all('p, li, th, td, dd, dt, a, small, pre, figcaption, svg text').filter(shown)) {
    const style = getComputedStyle(element), drawn = element instanceof SVGElement;
    const matrix = drawn && element.getScreenCTM(), scale = drawn ? Math.hypot(matrix.a, matrix.b) : 1;
    if (parseFloat(style.fontSize) * scale < 11)
      faults.push(`small text: ${words(element)}`);
    if (contrast(drawn ? style.fill : style.color, backdrop(element)) < 4.5)
      faults.push(`faint text: ${words(element)}`);
  }

  for (const figure of all('svg').filter(shown)) {
    const frame = figure.getBoundingClientRect(), labels = all('text', figure).filter(shown);
    labels.forEach((label, i) => {
      const box = label.getBoundingClientRect();
      if (box.left < frame.left - 2 || box.right > frame.right + 2 || box.top < frame.top - 2 || box.bottom > frame.bottom + 2)
        faults.push(`cut label: ${words(label)}`);
      if (words(label) !== '?' && labels.slice(0, i).some(other => words(other) !== words(label) && overlap(box, other.getBoundingClientRect(), 3)))
        faults.push(`covered label: ${words(label)}`);
    });
  }

  for (const table of all('.scroll').filter(shown)) {
    table.scrollLeft = table.scrollWidth;
    const frame = table.getBoundingClientRect();
    for (const label of all('tbody tr > :first-child', table)) {
      const box = label.getBoundingClientRect();
      if (label.localName !== 'th' || box.left < frame.left - 1)
        faults.push(`lost row label: ${words(label)}`);
      if (table.scrollWidth > table.clientWidth && box.width > 0.6 * frame.width)
        faults.push(`row label hides the table: ${words(label)}`);
    }
  }

  // Text whose columns are made of spaces must not wrap.
  for (const block of all('pre, #machine *').filter(shown))
    if (/\S {3,}\S/.test(block.textContent.replace(/\s*\n\s*/g, ' ')) && getComputedStyle(block).whiteSpace === 'pre-wrap')
      faults.push(`scrambled columns: ${words(block)}`);
  if (all('#machine .scroll').some(table => table.scrollWidth > table.clientWidth))
    faults.push('the description of the machine does not fit');
  return faults;
})()
