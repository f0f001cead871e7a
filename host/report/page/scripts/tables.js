// Sorts, filters and saves the tables of rows.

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

// A word such as digit=1 must match whole, or it would also find digit=16. It also finds a setting
// that the row's name leaves out.
function matches(row, words) {
  const texts = [...row.querySelectorAll("td:not(.number)")].map((cell) => cell.textContent);
  const text = [...texts, row.title].join(" ").toLowerCase();
  const settings = ` ${text} ${row.dataset.settings.toLowerCase()} `;
  return words.every((word) =>
    word.includes("=") ? settings.includes(/=[\d.]+$/.test(word) ? `${word} ` : word) : text.includes(word),
  );
}

function connectTable(section) {
  const table = section.querySelector(".rows");
  const [headings, body] = [[...table.tHead.rows[0].cells], table.tBodies[0]];
  const [search, fit] = [section.querySelector("[type=search]"), section.querySelector(".fit")];
  const boxes = [...section.querySelectorAll(".columns input")];

  const shownRows = () => [...body.rows].filter((row) => !row.hidden);
  const isUnranked = (row) => row.classList.contains("unranked");
  const column = (at, rows) =>
    measured({
      title: headings[at].textContent,
      isNumber: headings[at].classList.contains("number"),
      cells: rows.map((row) => row.cells[at].textContent + (at === firstChosen() && isUnranked(row) ? "†" : "")),
    });
  const firstChosen = () => Math.max(0, boxes.findIndex((box) => box.checked));
  const chosenColumns = () => boxes.flatMap((box, at) => (box.checked ? column(at, shownRows()) : []));

  function showFit() {
    const columns = chosenColumns();
    const excess = Math.ceil(excessWidth(columns));
    const verdict = excess > 0 ? `These are about ${excess} pt too wide for a page.` : "These fit a page.";
    fit.textContent = columns.length ? `${columns.map((x) => x.title).join(", ")}. ${verdict}` : "none.";
    fit.classList.toggle("too-wide", excess > 0);
    section.querySelector(".save-latex").disabled = !columns.length || !shownRows().length;
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of body.rows) row.hidden = words.length > 0 && !matches(row, words);
    section.querySelector(".count").textContent = words.length ? `${shownRows().length} of ${body.rows.length}` : "";
    showFit();
  }

  const everyColumn = headings.map((_, at) => column(at, shownRows()));
  for (const at of fittingColumns(everyColumn, embedded(section.querySelector(".tools")))) boxes[at].checked = true;
  for (const heading of headings) heading.onclick = () => sortBy(heading, body);
  for (const box of boxes) box.onchange = showFit;
  search.oninput = filter;
  // After Back, the browser puts the filter's text back without an input event.
  addEventListener("pageshow", () => setTimeout(filter));

  section.querySelector(".save-latex").onclick = () => {
    const note = shownRows().some(isUnranked) ? "† Does not fit its part, misses its clock, or is not verified." : "";
    const latex = toLatex(section.querySelector("h2").textContent, chosenColumns(), note);
    save(`${fileName(section, "table")}.tex`, "application/x-tex", latex);
  };
}

for (const table of document.querySelectorAll("table.rows")) connectTable(table.closest("section"));
