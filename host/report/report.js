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

function sortBy(heading, body) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";

  const cell = (row) => row.cells[heading.cellIndex];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const byText = (a, b) => direction * collator.compare(cell(a).textContent, cell(b).textContent);
  // Rows without the figure go last, in either direction.
  const rank = (row) => direction * (cell(row).dataset.value ?? direction * Infinity);
  const byNumber = (a, b) => rank(a) - rank(b) || 0;
  const rows = [...body.rows].sort(heading.classList.contains("number") ? byNumber : byText);
  body.replaceChildren();
  body.append(...rows);
}

// A word such as digit=1 must match whole, or it would also find digit=16.
function filter(text, body) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of body.rows) {
    const name = `${row.cells[0].textContent.toLowerCase()} `;
    row.hidden = !words.every((word) => name.includes(/=\d+$/.test(word) ? `${word} ` : word));
  }
  return [...body.rows].filter((row) => !row.hidden).length;
}

for (const section of document.querySelectorAll("section")) {
  const body = section.querySelector("tbody");
  const tools = section.querySelector(".tools");
  for (const heading of section.querySelectorAll("thead th")) {
    heading.onclick = () => sortBy(heading, body);
  }
  tools.querySelector("input").oninput = ({ target }) => {
    tools.querySelector(".count").textContent = `${filter(target.value, body)} of ${body.rows.length}`;
  };
  tools.querySelector(".save-latex").onclick = () =>
    save(`${fileName(section, "table")}.tex`, "application/x-tex", embedded(tools));
}
