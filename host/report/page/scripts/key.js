// The text below a legend, which says what a chart's letters stand for. It has `entries`, each a
// letter and a row's name, and may have a `note`.

const settingsIn = (name) => name.split(" ").filter((word) => /^\w+=/.test(word));
const settingName = (word) => word.slice(0, word.indexOf("="));
const patternOf = (name) => name.split(" ").map((word) => (/^\w+=/.test(word) ? settingName(word) : word)).join(" ");

// The names of one design's variants become a table, with a column for each setting that differs.
// Returns nothing if that would be no shorter, or too wide.
function keyTable(entries, width, size) {
  const groups = Map.groupBy(entries, ({ name }) => patternOf(name));
  const variants = [...groups.values()].reduce((a, b) => (b.length > a.length ? b : a), []);
  if (variants.length < 2) return null;
  const first = variants[0].name;
  const differing = settingsIn(first).filter((word) => variants.some(({ name }) => !settingsIn(name).includes(word)));
  const names = differing.map(settingName);
  const cellsOf = ({ name }) =>
    names.map((each) => settingsIn(name).find((word) => settingName(word) === each).slice(each.length + 1));
  const widths = names.map((name, at) => Math.max(...[name, ...variants.map((x) => cellsOf(x)[at])].map((x) => textWidth(x, size))));
  const lefts = names.map((_, at) => total(widths.slice(0, at)) + at * size);
  const ownWidth = lefts.at(-1) + widths.at(-1);
  if (!names.length || ownWidth > width) return null;
  const shared = first.split(" ").filter((word) => !differing.includes(word)).join(" ");
  return { variants, shared, names, cellsOf, lefts, ownWidth };
}

// Returns the annotations, which start this far below the plot, and their height.
function keyAnnotations({ entries = [], note }, top, plot, look) {
  const [indent, size] = [1.5 * look.small, look.small];
  const width = look.width - indent - 12;
  const annotations = [];
  let y = top;
  const put = (text, left) =>
    annotations.push({
      ...plot.onPaper([0, plot.height]),
      ...{ text, showarrow: false, align: "left", borderpad: 0 },
      ...{ xanchor: "left", yanchor: "top", xshift: 4 + left - plot.left, yshift: -y },
    });
  const paragraph = (text, left) => {
    const lines = wrapped(text, width, size);
    put(lines.map(plain).join("<br>"), left);
    y += lines.length * lineHeight(size);
  };

  const list = (some) => {
    for (const { letter, name } of some) {
      put(`<b>${letter}</b>`, 0);
      paragraph(name, indent);
    }
  };
  // A long table is cut into blocks, which stand side by side where there is room.
  const tabulate = ({ variants, shared, names, cellsOf, lefts, ownWidth }) => {
    const pitch = indent + ownWidth + 2 * size;
    const blocks = Math.max(1, Math.min(Math.floor(look.width / pitch), Math.ceil(variants.length / 4)));
    const length = Math.ceil(variants.length / blocks);
    if (shared) paragraph(`${shared}:`, 0);
    for (let block = 0; block * length < variants.length; block++) {
      const own = variants.slice(block * length, (block + 1) * length);
      put([" ", ...own.map(({ letter }) => `<b>${letter}</b>`)].join("<br>"), block * pitch);
      names.forEach((name, at) => {
        put([`<i>${name}</i>`, ...own.map((x) => plain(cellsOf(x)[at]))].join("<br>"), block * pitch + indent + lefts[at]);
      });
    }
    y += (length + 1.2) * lineHeight(size);
  };

  const table = keyTable(entries, width, size);
  const start = table ? entries.indexOf(table.variants[0]) : entries.length;
  list(entries.slice(0, start));
  if (table) tabulate(table);
  list(entries.slice(start).filter((entry) => !table.variants.includes(entry)));
  if (note) paragraph(note, 0);
  return { annotations, height: y - top };
}
