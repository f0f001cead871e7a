// Ties each figure of the page to its controls.

const BUILDERS = { "trade-off": tradeOff, bars: stackedBars };

class Figure {
  constructor(element) {
    this.element = element;
    this.chart = element.querySelector(".chart");
    this.queue = Promise.resolve();
    for (const select of element.querySelectorAll("select")) select.onchange = () => this.draw({ keepView: false });
    for (const button of element.querySelectorAll(".save-svg")) {
      button.onclick = () => this.inTurn(() => this.save(Number(button.dataset.columns)));
    }
  }

  // Plotly's calls must not overlap.
  inTurn(work) {
    this.element.ariaBusy = "true";
    const turn = this.queue.then(work).catch(reportError);
    this.queue = turn;
    turn.then(() => this.queue === turn && (this.element.ariaBusy = "false"));
  }

  build(look, { keepView }) {
    const source = embedded(this.element);
    const choices = Object.fromEntries([...this.element.querySelectorAll("select")].map((x) => [x.name, x.value]));
    const figure = BUILDERS[source.kind]?.(source, choices, look) ?? source;
    if (!keepView || !this.chart.data) return figure;
    figure.data.forEach((trace, at) => (trace.visible = this.chart.data[at].visible));
    for (const name of axesOf(figure.layout)) {
      const { range, autorange, fixedrange } = this.chart.layout[name] ?? {};
      if (range && !autorange && !fixedrange) figure.layout[name] = { ...figure.layout[name], range, autorange: false };
    }
    return figure;
  }

  draw(options) {
    this.width = this.element.clientWidth;
    this.inTurn(async () => {
      const look = screenLook(this.width);
      const figure = this.build(look, options);
      this.element.querySelector("h3").textContent = figure.title;
      const { settle } = await drawFigure(this.chart, figure, subjectOf(this.element), look);
      const onChange = (changes) => {
        if (Object.keys(changes).some((key) => /range|visible/.test(key))) this.inTurn(settle);
      };
      this.chart.on("plotly_relayout", onChange);
      this.chart.on("plotly_restyle", ([changes]) => onChange(changes));
    });
  }

  // The saved figure is drawn afresh at its printed size, with the reader's axes and zoom.
  async save(columns) {
    const look = paperLook(columns);
    const figure = this.build(look, { keepView: true });
    const paper = document.body.appendChild(Object.assign(document.createElement("div"), { className: "offscreen" }));
    try {
      const { toSvg } = await drawFigure(paper, figure, subjectOf(this.element), look);
      saveSvg(fileName(this.element, figure.title), await toSvg(), COLUMN_MM[columns]);
    } finally {
      Plotly.purge(paper);
      paper.remove();
    }
  }
}

const figures = new Map([...document.querySelectorAll("figure")].map((element) => [element, new Figure(element)]));

// A report may have hundreds of charts, so each is drawn when it comes near the window.
const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const figure = figures.get(target);
      if (isIntersecting && figure.width !== target.clientWidth) figure.draw({ keepView: false });
    }
  },
  { rootMargin: "600px" },
);

// Observing a figure afresh reports at once whether it is near.
function watchFigures() {
  nearby.disconnect();
  for (const element of figures.keys()) nearby.observe(element);
}

let resizing;
new ResizeObserver(() => {
  clearTimeout(resizing);
  resizing = setTimeout(watchFigures, 200);
}).observe(document.body);
watchFigures();
