// Puts labels where they touch no line, marker or other label. All lengths are in pixels.

const DIRECTIONS = steps(0, 15).map((at) => [Math.cos((at * Math.PI) / 8), Math.sin((at * Math.PI) / 8)]);
const DISTANCES = [0, 7, 14, 22, 32, 44, 60, 80, 105, 135];
const NEAR = 32;

const boxAround = ([x, y], width, height = width) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const holds = (box, [x, y]) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
const sideOf = ([[x0, y0], [x1, y1]], [x, y]) => Math.sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
const intersect = (a, b) => sideOf(a, b[0]) * sideOf(a, b[1]) < 0 && sideOf(b, a[0]) * sideOf(b, a[1]) < 0;

function crosses(segment, box) {
  const [[x0, y0], [x1, y1]] = segment;
  if (Math.max(x0, x1) < box.left || Math.min(x0, x1) > box.right) return false;
  if (Math.max(y0, y1) < box.top || Math.min(y0, y1) > box.bottom) return false;
  const corners = [box.left, box.right].flatMap((x) => [box.top, box.bottom].map((y) => [x, y]));
  return Math.abs(corners.reduce((sum, corner) => sum + sideOf(segment, corner), 0)) < 4;
}

// Every place round each of a label's anchors, with the nearest first.
function* placesFor({ anchors, width, height, gap, isOptional }) {
  for (const distance of isOptional ? [0, 4] : DISTANCES) {
    for (const anchor of anchors) {
      for (const [across, down] of DIRECTIONS) {
        const end = [anchor[0] + across * (gap + distance), anchor[1] + down * (gap + distance)];
        const toEdge = Math.min(width / 2 / Math.abs(across), height / 2 / Math.abs(down));
        const centre = [end[0] + across * toEdge, end[1] + down * toEdge];
        const start = [anchor[0] + across * gap, anchor[1] + down * gap];
        const leader = distance && !isOptional ? [start, end] : null;
        const isSquare = Math.abs(across * down) < 0.01;
        yield { anchor, centre, distance, leader, isSquare, box: boxAround(centre, width, height) };
      }
    }
  }
}

// Returns each label's place, or null for an optional one that has no clear place.
function placeLabels(labels, frame, segments, markers) {
  const [boxes, leaders] = [[], []];
  const count = (items, test) => items.reduce((sum, item) => sum + test(item), 0);
  const clashes = ({ box }) =>
    count(markers, (each) => overlap(each, box)) +
    count(segments, (each) => crosses(each, box)) +
    10 * (count(boxes, (each) => overlap(each, box)) + count(leaders, (each) => crosses(each, box)));
  // Without a leader, a label must be far from any marker but its own. A level or upright leader
  // would pass for a step of the front.
  const untidiness = ({ leader, anchor, centre, isSquare }, { width, height, gap, isOptional }) => {
    const others = (test) => count(markers, (each) => !holds(each, anchor) && test(each));
    if (isOptional) return 0;
    const surroundings = boxAround(centre, width + 3 * gap, height + 3 * gap);
    if (!leader) return others((each) => overlap(each, surroundings)) ? 60 : 0;
    return (
      20 * isSquare +
      1000 * count(boxes, (each) => crosses(leader, each)) +
      40 * count(leaders, (each) => intersect(leader, each)) +
      15 * others((each) => crosses(leader, each))
    );
  };

  return labels.map((label) => {
    let [best, least] = [null, label.isOptional ? 1000 : Infinity];
    for (const place of placesFor(label)) {
      if (place.distance >= least) break;
      const { left, top, right, bottom } = place.box;
      if (!holds(frame, [left, top]) || !holds(frame, [right, bottom])) continue;
      const cost = 1000 * clashes(place) + untidiness(place, label) + place.distance;
      if (cost < least) [best, least] = [place, cost];
    }
    if (best) boxes.push(best.box);
    if (best?.leader) leaders.push(best.leader);
    return best && { ...best, isClear: least < 1000 };
  });
}

// `labels` have a text, points of the data and a legend's group. `plot` is a drawn chart's geometry.
// Returns the annotations, and whether each found a clear place near its point.
function labelAnnotations(labels, traces, plot, look) {
  const frame = { left: 2, top: 2, right: plot.width - 2, bottom: plot.height - 2 };
  const [segments, markers] = [[], []];
  for (const trace of traces) {
    const points = plot.pointsOf(trace);
    if (trace.mode.includes("lines")) segments.push(...points.slice(1).map((point, at) => [points[at], point]));
    if (trace.mode.includes("markers")) {
      const size = (at) => trace.marker.size[at] ?? trace.marker.size;
      markers.push(...points.map((point, at) => boxAround(point, size(at) + 2)));
    }
  }
  const inside = { left: 0, top: 0, right: plot.width, bottom: plot.height };
  const isShown = (label) => traces.some((trace) => trace.legendgroup === label.group);
  const wanted = labels.filter(isShown).map((label) => ({
    ...label,
    anchors: plot.pointsOf(label).filter((point) => holds(inside, point)),
    width: textWidth(label.text, look.small, label.isOptional ? "normal" : "bold") + 5,
    height: look.small + 6,
    gap: label.isOptional ? 2 : 0.9 * look.marker + 1,
  }));
  const places = placeLabels(wanted, frame, segments, markers);
  const annotations = places.flatMap((place, at) => {
    if (!place) return [];
    const { text, isOptional, gap } = wanted[at];
    const [ax, ay] = [place.centre[0] - place.anchor[0], place.centre[1] - place.anchor[1]];
    const arrow = { ax, ay, standoff: gap - 3, arrowhead: 0, arrowwidth: 0.6, arrowcolor: INK };
    return {
      name: "label",
      text: plain(text),
      font: { size: look.small, color: isOptional ? GREY : INK, weight: isOptional ? 400 : 700 },
      bgcolor: "#fff",
      borderpad: 0,
      borderwidth: 0,
      ...plot.onPaper(place.anchor),
      xanchor: "center",
      yanchor: "middle",
      showarrow: Boolean(place.leader),
      ...(place.leader ? arrow : { xshift: ax, yshift: -ay }),
    };
  });
  return { annotations, areClear: places.every((place) => !place || (place.isClear && place.distance <= NEAR)) };
}
