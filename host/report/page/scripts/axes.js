// The ranges and the ticks of axes.

// An axis that spans more than this factor is logarithmic.
const LOG_SPAN = 8;

// The room at the ends is for labels.
function axisFor(title, values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const isLog = low > 0 && high > LOG_SPAN * low;
  const [from, to] = isLog ? [Math.log10(low), Math.log10(high)] : [low, high];
  const room = 0.11 * (to - from || high || 1);
  const start = isLog || low === 0 ? from - room : Math.max(from - room, 0);
  return { title: { text: plain(title) }, type: isLog ? "log" : "linear", range: [start, to + room] };
}

const steps = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);

function evenTicks(low, high, most) {
  const decade = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5, 10].map((each) => each * decade).find((each) => (high - low) / each <= most);
  return steps(Math.ceil(low / step), Math.floor(high / step)).map((each) => each * step);
}

// Round numbers for any range of a logarithmic axis, however far it is zoomed.
function logTicks(range, most) {
  const [from, to] = [Math.min(...range), Math.max(...range)];
  const decades = steps(Math.floor(from), Math.ceil(to));
  const inRange = (multiples) =>
    decades
      .flatMap((decade) => multiples.map((each) => each * 10 ** decade))
      .filter((tick) => tick >= 10 ** from && tick <= 10 ** to);
  if (inRange([1, 2, 5]).length < 3) return evenTicks(10 ** from, 10 ** to, Math.max(most - 1, 5));
  const ticks = [[1, 2, 5], [1, 3]].map(inRange).find((each) => each.length <= most) ?? inRange([1]);
  return ticks.filter((_, at) => at % Math.ceil(ticks.length / most) === 0);
}

function logTickSettings(axis, length, fontSize, isLevel) {
  const text = (tick) => tick.toLocaleString("en-US", { maximumSignificantDigits: 10 });
  const widest = textWidth(text(Number((10 ** Math.max(...axis.range)).toPrecision(3))), fontSize);
  const most = Math.floor(length / (isLevel ? widest + 1.5 * fontSize : 2.2 * fontSize));
  const tickvals = logTicks(axis.range, Math.min(Math.max(most, 4), 10));
  return { tickmode: "array", tickvals, ticktext: tickvals.map(text) };
}
