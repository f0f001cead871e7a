// Text and numbers as charts show them.

const FONT = "Helvetica, Arial, sans-serif";
const [INK, GREY] = ["#1c1f24", "#6f757f"];
const ruler = document.createElement("canvas").getContext("2d");

// Plotly reads some HTML in labels, and a user's name must stay text.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

function amount(value, unit = "") {
  const digits = Math.abs(value) < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return `${value.toLocaleString("en-US", digits)} ${unit}`.trim();
}

function textWidth(text, size, weight = "normal") {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

// Returns the lines. A word that is wider than a line keeps one to itself.
function wrapped(text, width, size, weight) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, size, weight) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

// Plotly's own spacing.
const lineHeight = (size) => 1.3 * size;
