// One figure against another, with the Pareto front. host/report/charts/trade_offs.py gives the data.

const LETTERS = "ABCDEFGHIJKL";
// Of so few rows, every one is labelled.
const FEW_ROWS = 8;

function paretoFront(points, x, y) {
  if (!x.better || !y.better || x === y) return [];
  const [across, up] = [x, y].map((axis) => (axis.better === "less" ? 1 : -1));
  const ranked = points.filter((point) => !point.unranked);
  const front = [];
  for (const point of ranked.sort((a, b) => across * (a.x - b.x) || up * (a.y - b.y))) {
    if (!front.length || up * point.y < up * front.at(-1).y) front.push(point);
  }
  return front;
}

function frontTrace(front) {
  const corners = front.flatMap((point, at) => (at ? [{ x: point.x, y: front[at - 1].y }, point] : [point]));
  const line = { color: INK, width: 1.1 };
  return { ...coordinates(corners), name: "Pareto front", mode: "lines", line, hoverinfo: "skip", legendrank: 1003 };
}

const coordinates = (points) => ({ x: points.map(({ x }) => x), y: points.map(({ y }) => y) });
const endsOf = (axis) => axis.range.map((end) => (axis.type === "log" ? 10 ** end : end));

// Curves of equal product: one through the best row, and up to two at round values above it.
function equalProducts(product, points, xaxis, yaxis) {
  const ranked = points.filter((point) => !point.unranked);
  const productsOf = (some) => some.map(({ x, y }) => x * y).filter((each) => each > 0);
  const [best, worst] = [Math.min(...productsOf(ranked.length ? ranked : points)), Math.max(...productsOf(points))];
  if (!Number.isFinite(best)) return [];
  const digits = worst > 5 * best ? 1 : worst > 1.5 * best ? 2 : 3;
  const above = worst > 1.05 * best ? [0.45, 0.9].map((share) => best * (worst / best) ** share) : [];
  const [[left, right], [bottom, top]] = [endsOf(xaxis), endsOf(yaxis)];
  return [...new Set([best, ...above.map((each) => Number(each.toPrecision(digits)))])].map((value, at) => {
    const [from, to] = [Math.max(left, value / top), Math.min(right, value / bottom)];
    const x = steps(0, 60).map((step) => from * (to / from) ** (step / 60));
    const curve = { x, y: x.map((each) => value / each) };
    const trace = {
      ...curve,
      name: `equal ${product.name}`,
      legendgroup: "equal product",
      legendrank: 1004,
      showlegend: at === 0,
      mode: "lines",
      line: { dash: "1.5px,2.5px", color: GREY, width: 1 },
      hoverinfo: "skip",
    };
    const text = amount(value * product.scale, product.unit.replace(" equivalents", " eq."));
    return { trace, label: { ...curve, text, group: trace.legendgroup, isOptional: true } };
  });
}

function markerTraces(points, series, x, y) {
  const solid = (colour, symbol) => ({ symbol, color: colour });
  const hollow = (colour, symbol) => ({ symbol: `${symbol}-open`, color: colour, line: { width: 1 } });
  const crossed = (colour) => ({ symbol: "x-thin", line: { color: colour, width: 1.4 } });
  const styleOf = (point) => (point.unranked ? crossed : point.varies ? hollow : solid);
  const key = (name, marker, legendrank) => ({ x: [null], y: [null], mode: "markers", name, marker, legendrank });
  const describe = (point) =>
    [point.name, `${y.name}: ${amount(point.y, y.unit)}`, `${x.name}: ${amount(point.x, x.unit)}`, point.unranked]
      .filter(Boolean)
      .map(plain)
      .join("<br>");

  const traces = [crossed, hollow, solid].flatMap((style) =>
    series.flatMap(({ colour, symbol }, index) => {
      const own = points.filter((point) => point.series === index && styleOf(point) === style);
      const hover = { hovertext: own.map(describe), hoverinfo: "text" };
      const legend = { legendgroup: `series ${index}`, showlegend: false };
      return own.length ? { ...coordinates(own), mode: "markers", marker: style(colour, symbol), ...hover, ...legend } : [];
    }),
  );
  series.forEach(({ name, colour, symbol }, index) => {
    if (!points.some((point) => point.series === index)) return;
    traces.push({ ...key(plain(name), solid(colour, symbol), 1000), legendgroup: `series ${index}` });
  });
  const used = new Set(points.map(styleOf));
  if (used.has(hollow)) traces.push(key("hollow: variable time", hollow(INK, "circle"), 1001));
  if (used.has(crossed)) traces.push(key("not ranked", crossed(INK), 1002));
  return traces;
}

// Returns a function that gives a point's place, from 0 to 1 along each axis.
function placeIn(axes) {
  const along = ({ type, range: [from, to] }, value) => ((type === "log" ? Math.log10(value) : value) - from) / (to - from);
  return ({ x, y }) => [along(axes[0], x), along(axes[1], y)];
}

// Keeps the two ends, and then each time the item that is farthest from those that are kept.
function spreadOut(items, most, position) {
  if (items.length <= most) return items;
  const kept = new Set([items[0], items.at(-1)]);
  const distance = (a, b) => Math.hypot(...position(a).map((each, at) => each - position(b)[at]));
  const room = (item) => Math.min(...[...kept].map((other) => distance(item, other)));
  while (kept.size < most) kept.add(items.reduce((a, b) => (room(b) > room(a) ? b : a)));
  return items.filter((item) => kept.has(item));
}

// Returns the ways to name the front's points, with the better first: by names beside them, if those
// are short, and by letters with a key below the chart.
function namings(front, points, position, look) {
  const chosen = points.length <= FEW_ROWS ? [...front, ...points] : front;
  const placeOf = (point) => `${point.x} ${point.y}`;
  const byPlace = Map.groupBy(new Set([...chosen, ...points]), placeOf);
  const places = [...new Set(chosen.map(placeOf))].map((place) => byPlace.get(place));
  const shown = spreadOut(places, LETTERS.length, ([first]) => position(first));
  const more = (group) => (group.length > 1 ? ` and ${group.length - 1} more` : "");
  const names = shown.map((group) => group[0].name + more(group));
  const label = (text, at) => ({ ...coordinates(shown[at].slice(0, 1)), text, group: `series ${shown[at][0].series}` });
  const areShort = names.every((name) => textWidth(name, look.small, "bold") < 0.35 * look.width);
  const byName = shown.length <= FEW_ROWS && areShort ? [{ labels: names.map(label), key: {} }] : [];

  const notes = shown.flatMap((group, at) => (group.length > 1 ? `${LETTERS[at]} is the place of ${group.length} rows.` : []));
  if (shown.length < places.length) notes.push(`${shown.length} of the front's ${places.length} points have letters.`);
  const key = { entries: shown.map(([{ name }], at) => ({ letter: LETTERS[at], name })), note: notes.join(" ") };
  return [...byName, { labels: shown.map((_, at) => label(LETTERS[at], at)), key }];
}

function tradeOff(chart, choices, look) {
  const [x, y] = [choices.x, choices.y].map((key) => chart.axes.find((axis) => axis.key === key));
  const { series, ofRows } = chart.colourings[choices.colouring];
  const points = chart.rows
    .map((row, at) => ({ ...row, x: x.values[at], y: y.values[at], series: ofRows[at] }))
    .filter((point) => point.x !== null && point.y !== null);
  const title = `${capitalised(y.name)} against ${x.name}`;
  if (!points.length) {
    return { title, data: [], layout: {}, note: "No row has both figures." };
  }

  const [xaxis, yaxis] = [axisFor(x.title, coordinates(points).x), axisFor(y.title, coordinates(points).y)];
  const product = chart.products.find(({ of }) => x !== y && of.includes(x.key) && of.includes(y.key));
  const curves = product && points.length > 1 ? equalProducts(product, points, xaxis, yaxis) : [];
  const front = paretoFront(points, x, y);
  const ofCurves = curves.map(({ label }) => label);
  return {
    title,
    data: [
      ...curves.map(({ trace }) => trace),
      ...(front.length > 1 ? [frontTrace(front)] : []),
      ...markerTraces(points, series, x, y),
    ],
    layout: { xaxis, yaxis },
    namings: namings(front, points, placeIn([xaxis, yaxis]), look).map(({ labels, key }) => ({ labels: [...labels, ...ofCurves], key })),
  };
}
