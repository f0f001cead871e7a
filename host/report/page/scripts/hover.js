// Keeps points in one place from hiding each other.

const SAME_PLACE = 2.5; // In pixels.
const MOST_LISTED = 5;

// A marker grows until it shows round those that are drawn over it, and its text lists theirs too.
// Returns the sizes and the texts of each trace's points.
function uncovered(traces, plot, look) {
  const points = traces.map((trace) => plot.pointsOf(trace).map((place, at) => ({ place, trace, text: trace.hovertext[at] })));
  const all = points.flat().map((point, order) => Object.assign(point, { order }));
  const byX = all.filter(({ place }) => place.every(Number.isFinite)).sort((a, b) => a.place[0] - b.place[0]);
  for (const point of all) point.near = [];
  byX.forEach((point, at) => {
    for (let next = at + 1; byX[next]?.place[0] - point.place[0] <= SAME_PLACE; next++) {
      const other = byX[next];
      if (Math.abs(other.place[1] - point.place[1]) > SAME_PLACE) continue;
      point.near.push(other);
      other.near.push(point);
    }
  });

  const fitted = (text) => text.split("<br>").flatMap((line) => wrapped(line, plot.width / 2, look.small)).join("<br>");
  const textOf = ({ text, near }) => {
    const listed = [text, ...near.slice(0, MOST_LISTED - 1).map((other) => other.text)].map(fitted);
    const more = near.length + 1 - listed.length;
    return [...listed, ...(more ? [`and ${more} more here`] : [])].join("<br> <br>");
  };
  // In a crowd, only what another series would hide whole may grow, or the crowd becomes a blot.
  const hides = (above, below) =>
    above.order > below.order &&
    (!look.isCrowded ||
      (above.trace.marker.color !== below.trace.marker.color &&
        above.place.every((each, at) => Math.abs(each - below.place[at]) < SAME_PLACE / 4)));
  const growth = (point) => Math.min(look.isCrowded ? 1 : 2, point.near.filter((other) => hides(other, point)).length);
  const sizeOf = (point) => point.trace.marker.size * (1 + 0.45 * growth(point));
  return points.map((own) => ({ sizes: own.map(sizeOf), texts: own.map(textOf) }));
}
