// Gives the reader a file.

const embedded = (parent) => JSON.parse(parent.querySelector("script").textContent);
const subjectOf = (element) => element.closest("section").dataset.subject;
const slug = (text) => text.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");
const fileName = (element, what) => slug(`${subjectOf(element).split("(")[0]} ${what.split(",")[0]}`);

function save(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
}

// The widths of one and of two columns of an IEEE journal.
const COLUMN_MM = { 1: 88, 2: 181 };
const PIXELS_PER_MM = 96 / 25.4;

// A size in millimetres makes a paper show the picture at the size that it was drawn for.
function saveSvg(name, svg, widthMm) {
  const { width, height } = svg.viewBox.baseVal;
  svg.setAttribute("width", `${widthMm}mm`);
  svg.setAttribute("height", `${((widthMm * height) / width).toFixed(1)}mm`);
  save(`${name}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(svg));
}

for (const button of document.querySelectorAll(".save-drawing")) {
  button.onclick = () => {
    const caption = button.parentNode.querySelector("summary").textContent;
    const svg = button.parentNode.querySelector("svg").cloneNode(true);
    const title = svg.appendChild(document.createElementNS(svg.namespaceURI, "text"));
    title.textContent = caption;
    for (const [key, value] of Object.entries({ x: 2, y: 12, "font-weight": "bold" })) title.setAttribute(key, value);
    // Its text stays legible down to about two thirds of its size.
    const naturalMm = svg.viewBox.baseVal.width / PIXELS_PER_MM;
    const widthMm = Math.min(Math.round(naturalMm), COLUMN_MM[naturalMm < 1.5 * COLUMN_MM[1] ? 1 : 2]);
    saveSvg(slug(caption.split(":")[0]), svg, widthMm);
  };
}
