// Stacked bars. Each name stands above its bar, so that a long one fits a narrow column.
// host/report/charts/breakdowns.py gives the data.

function stackedBars(chart, _choices, look) {
  const [thickness, margin] = [1.15 * look.font, 8];
  const width = look.width - 2 * margin - 12;
  const totals = chart.bars.map((_, at) => chart.layers.reduce((sum, layer) => sum + layer.values[at], 0));
  const [annotations, centres] = [[], []];
  const text = { showarrow: false, xanchor: "left", align: "left", borderpad: 0, font: { size: look.small } };

  // The upright axis counts pixels from the top.
  let height = 0;
  chart.bars.forEach(({ name, note }, at) => {
    const notes = note ? wrapped(note, width, look.small, "bold").map((line) => `<b>${plain(line)}</b>`) : [];
    const lines = [...notes, ...wrapped(name, width, look.small).map(plain)];
    height += lines.length * lineHeight(look.small) + 2;
    annotations.push({ ...text, text: lines.join("<br>"), xref: "paper", x: 0, y: height, yanchor: "bottom" });
    centres.push(height + thickness / 2);
    annotations.push({ ...text, text: amount(totals[at]), x: totals[at], xshift: 3, y: centres[at] });
    height += thickness + 0.6 * look.font;
  });

  const data = chart.layers.map(({ name, pattern, values }) => ({
    type: "bar",
    orientation: "h",
    name: plain(name),
    x: values,
    y: centres,
    width: thickness,
    marker: { color: pattern.bgcolor, pattern, line: { color: INK, width: 0.5 } },
    hovertext: values.map((value, at) => plain(`${name}: ${amount(value, chart.unit)}, ${amount((100 * value) / totals[at])}%`)),
    hoverinfo: "text",
  }));
  const range = [0, 1.12 * Math.max(...totals)];
  const layout = {
    barmode: "stack",
    annotations,
    margin: { l: margin },
    // Hiding a layer would leave the totals wrong.
    legend: { itemclick: false, itemdoubleclick: false },
    xaxis: { title: { text: plain(chart.axis) }, range, showgrid: false, mirror: false, fixedrange: true },
    yaxis: { range: [height, 0], visible: false, fixedrange: true },
  };
  return { title: chart.title, data, layout, plotHeight: height };
}
