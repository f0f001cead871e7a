"use strict";

const embedded = (parent) => JSON.parse(parent.querySelector("script").textContent);
const fileName = (element, what) =>
  `${element.closest("section").querySelector("h2").textContent.split(/[(:]/)[0]} ${what}`
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");

function save(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
}

function draw(figure) {
  const { data, layout } = embedded(figure);
  const config = { displayModeBar: false, responsive: true };
  figure.drawn ??= Plotly.newPlot(figure.querySelector(".chart"), data, layout, config);
  return figure.drawn;
}

// A report may have hundreds of charts, so each is drawn when it comes near the window.
const nearby = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach(({ target }) => draw(target)),
  { rootMargin: "2000px" },
);

for (const figure of document.querySelectorAll("figure")) {
  nearby.observe(figure);
  figure.querySelector(".save-svg").onclick = async () => {
    const chart = await draw(figure);
    const size = { width: chart.clientWidth, height: chart.clientHeight };
    const image = await Plotly.toImage(chart, { format: "svg", imageDataOnly: true, ...size });
    save(`${fileName(figure, embedded(figure).title.split(",")[0])}.svg`, "image/svg+xml", image);
  };
}
