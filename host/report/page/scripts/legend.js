// Packs a legend for a paper. Plotly's own spaces its entries for a pointer, and takes twice the room.

// Plotly draws a line from 5 to 35, a symbol round 20, and then the text.
const SAMPLES = { line: { start: 4, text: 39 }, symbol: { start: 13, text: 29 } };

const legendEntries = (root) => [...root.querySelectorAll(".legend .traces")];

// Returns each entry's place, from the top left corner of the legend, and the height of them all.
function packedLegend(element, look) {
  const entries = legendEntries(element).map((entry) => {
    const sample = entry.querySelector(".legendlines path, .legendfill path") ? SAMPLES.line : SAMPLES.symbol;
    const text = entry.querySelector("text");
    const lines = Math.max(1, text.querySelectorAll(".line").length);
    return { sample, lines, width: sample.text - sample.start + text.getBBox().width + 6 };
  });
  const room = look.width - 4;
  const narrow = entries.map(({ width }) => width).filter((width) => width <= room / 2);
  const cells = narrow.length ? Math.floor(room / Math.max(...narrow)) : 1;

  let [cell, top, bottom] = [0, 0, 0];
  const places = entries.map(({ sample, lines, width }) => {
    const span = Math.ceil((width * cells) / room);
    if (cell + span > cells) [cell, top] = [0, bottom];
    const height = lines * lineHeight(look.small) + 1;
    const place = { x: 2 + (cell * room) / cells - sample.start, y: top + height / 2, text: sample.text };
    [cell, bottom] = [cell + span, Math.max(bottom, top + height)];
    return place;
  });
  return { places, height: bottom + 3 };
}

function moveLegend(svg, { places }, top) {
  legendEntries(svg).forEach((entry, at) => {
    const { x, y, text } = places[at];
    entry.setAttribute("transform", `translate(${x.toFixed(1)} ${(top + y).toFixed(1)})`);
    for (const each of entry.querySelectorAll("text, .line")) each.setAttribute("x", text);
    entry.querySelector(".legendtoggle")?.remove();
    svg.append(entry);
  });
  svg.querySelector(".legend")?.remove();
}
