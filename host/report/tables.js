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
