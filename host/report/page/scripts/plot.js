// Draws a chart for the screen or for a paper: its title, the plot, the legend, and then any key.

const screenLook = (width) => ({ width, font: 13, small: 12, marker: 9, aspect: 0.58 });
// 8 pt and 7 pt type.
const paperLook = (columns) => ({
  width: Math.round(COLUMN_MM[columns] * PIXELS_PER_MM),
  font: 10.67,
  small: 9.33,
  marker: columns === 1 ? 5.5 : 6.5,
  aspect: columns === 1 ? 0.66 : 0.45,
  isPaper: true,
});
// Until the legend is measured it gets this much room, so that Plotly does not squeeze the plot.
const SPARE_HEIGHT = 2000;
// More markers than this are drawn smaller.
const CROWD = 80;

function merged(base, extra) {
  const isTable = (value) => value?.constructor === Object;
  const both = Object.entries(extra).map(([key, value]) => [
    key,
    isTable(value) && isTable(base[key]) ? merged(base[key], value) : value,
  ]);
  return { ...base, ...Object.fromEntries(both) };
}

const axesOf = (layout) => [...new Set(["xaxis", "yaxis", ...Object.keys(layout).filter((key) => /^[xy]axis/.test(key))])];

function styledLayout({ layout }, look) {
  const axis = {
    showline: true,
    mirror: axesOf(layout).length === 2, // A frame suits only a single panel.
    linecolor: INK,
    linewidth: 0.8,
    ticks: "outside",
    ticklen: 3,
    tickcolor: INK,
    tickfont: { size: look.small },
    title: { font: { size: look.font }, standoff: 5 },
    gridcolor: "#eceef1",
    zeroline: false,
    nticks: look.width < 450 ? 7 : 9,
    automargin: true,
    exponentformat: "none",
    separatethousands: true,
  };
  const common = {
    ...Object.fromEntries(axesOf(layout).map((name) => [name, axis])),
    font: { family: FONT, size: look.small, color: INK },
    margin: { l: 4.4 * look.font, r: 12 },
    showlegend: true,
    legend: { font: { size: look.small }, traceorder: "normal", tracegroupgap: 0, bgcolor: "rgba(0,0,0,0)" },
    hovermode: "closest",
    hoverlabel: { namelength: -1, align: "left", bgcolor: "#fff", font: { family: FONT, size: look.small, color: INK } },
  };
  return structuredClone(merged(common, layout));
}

function styledTrace(trace, look) {
  const marker = { size: look.marker, opacity: 1, line: { color: INK, width: 0.5 } };
  const styled = trace.mode?.includes("markers") ? merged({ marker }, trace) : { ...trace };
  if (trace.name) styled.name = wrapped(trace.name, look.width - (look.isPaper ? 48 : 120), look.small).join("<br>");
  return styled;
}

// Where a drawn chart's plot is, and how its first two axes turn data into pixels.
function geometry(element) {
  const { xaxis, yaxis, _size: size } = element._fullLayout;
  const pixel = (axis, value) => (value === null ? NaN : axis.d2p(value));
  return {
    left: size.l,
    width: size.w,
    height: size.h,
    pointsOf: ({ x, y }) => x.map((each, at) => [pixel(xaxis, each), pixel(yaxis, y[at])]),
    onPaper: ([x, y]) => ({ xref: "paper", yref: "paper", x: x / size.w, y: 1 - y / size.h }),
  };
}

function titleFor(title, subject, look) {
  const lines = [
    ...wrapped(title, look.width - 8, look.font, "bold").map((line) => `<b>${plain(line)}</b>`),
    ...wrapped(subject, look.width - 8, look.font).map(plain),
  ];
  return { text: lines.join("<br>"), height: lines.length * lineHeight(look.font) + 4 };
}

// `figure` has a title, data and layout, and may have ways to name its points, a note and a height for its plot.
// Returns `settle`, which redoes all that depends on the ranges of the axes, and `toSvg`, for paper.
async function drawFigure(element, figure, subject, usualLook) {
  const markers = total(figure.data.map((trace) => (trace.mode?.includes("markers") ? trace.x.length : 0)));
  const look = markers > CROWD ? { ...usualLook, marker: 0.72 * usualLook.marker, isCrowded: true } : usualLook;
  const data = figure.data.map((trace) => styledTrace(trace, look));
  const layout = styledLayout(figure, look);
  const title = look.isPaper ? titleFor(figure.title, subject, look) : { height: 0 };
  const usual = (!look.isPaper && layout.height) || look.aspect * look.width;
  const plotHeight = Math.round(figure.plotHeight ?? Math.max(usual, layout.meta?.least_height ?? 0));
  const [top, belowAxis] = [Math.round(title.height + 8), Math.round(3.3 * look.font)];
  const place = { orientation: "h", xref: "paper", x: 0, y: -belowAxis / plotHeight, yanchor: "top" };
  Object.assign(layout.legend, place, { maxheight: SPARE_HEIGHT });
  Object.assign(layout.margin, { t: top, b: SPARE_HEIGHT });
  Object.assign(layout, { width: look.width, height: top + plotHeight + SPARE_HEIGHT });
  const config = { displayModeBar: false, showTips: false, doubleClick: "reset" };
  await Plotly.newPlot(element, structuredClone(data), layout, config);
  const legend = look.isPaper ? packedLegend(element, look) : element.querySelector(".legend .bg")?.getBBox();
  const legendHeight = legend?.height ?? 0;
  let height;

  async function settle() {
    const ticks = {};
    for (const name of axesOf(layout)) {
      const axis = element._fullLayout[name];
      if (axis?.type !== "log") continue;
      // Ticks that the chart chose for itself serve as long as enough of them are in view.
      const inView = (tick) => Math.log10(tick) >= axis.range[0] && Math.log10(tick) <= axis.range[1];
      const own = figure.layout[name].tickvals?.filter(inView) ?? [];
      const round = logTickSettings(axis, axis._length, look.small, name[0] === "x");
      const settings = own.length > 1 ? { tickvals: own, ticktext: own.map((tick) => amount(tick)) } : round;
      for (const [key, value] of Object.entries(settings)) ticks[`${name}.${key}`] = value;
    }
    // Wider ticks can move the plot, so they come before anything is placed in it.
    if (Object.keys(ticks).length) await Plotly.relayout(element, ticks);

    const plot = geometry(element);
    const shown = data.filter((_, at) => element.data[at].visible !== "legendonly");
    const described = shown.filter((trace) => trace.mode?.includes("markers") && Array.isArray(trace.hovertext));
    const points = uncovered(described, plot, look);
    const grown = described.map((trace, at) => merged(trace, { marker: { size: points[at].sizes } }));
    const obstacles = [...shown.filter((trace) => !described.includes(trace)), ...grown];
    const tried = (figure.namings ?? []).map((x) => ({ ...x, ...labelAnnotations(x.labels, obstacles, plot, look) }));
    const naming = tried.find(({ areClear }) => areClear) ?? tried.at(-1) ?? { annotations: [], key: { note: figure.note } };
    const key = keyAnnotations(naming.key, belowAxis + legendHeight + 2, plot, look);
    const heading = { ...plot.onPaper([0, 0]), text: title.text, font: { size: look.font }, showarrow: false };
    const corner = { xanchor: "left", yanchor: "top", align: "left", xshift: 2 - plot.left, yshift: top - 1 };
    const bottom = Math.ceil(belowAxis + legendHeight + key.height + (look.isPaper ? 4 : 14));
    height = top + plotHeight + bottom;
    await Plotly.update(
      element,
      described.length ? { "marker.size": points.map((x) => x.sizes), hovertext: points.map((x) => x.texts) } : {},
      {
        annotations: [
          ...(figure.layout.annotations ?? []),
          ...naming.annotations,
          ...key.annotations,
          ...(title.text ? [{ ...heading, ...corner }] : []),
        ],
        ...(look.isPaper ? {} : { "margin.b": bottom, height }),
      },
      described.length ? described.map((trace) => data.indexOf(trace)) : undefined,
    );
  }

  async function toSvg() {
    const size = { width: look.width, height: element.layout.height };
    const text = await Plotly.toImage(element, { format: "svg", imageDataOnly: true, ...size });
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    moveLegend(svg, legend, top + plotHeight + belowAxis);
    svg.setAttribute("viewBox", `0 0 ${look.width} ${height}`);
    svg.querySelector("rect").setAttribute("height", height);
    return svg;
  }

  await settle();
  return { settle, toSvg };
}
