// A table as LaTeX that needs no package. Lengths are in points, for \footnotesize in a 10 pt article.

const PAGE_WIDTH = 345; // The article class's, which is narrower than any journal's.
const LINES_PER_PAGE = 48;
const COLUMN_GAP = 6;
const TEXT_WIDTH = 125; // What a column of text is given before further columns are added.

const LATEX = {
  ...Object.fromEntries([..."#$%&_{}"].map((character) => [character, `\\${character}`])),
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row, these would be read as options of the line break before them.
  "[": "{[}",
  "*": "{*}",
  "µ": "$\\mu$",
  "·": "$\\cdot$",
  "±": "$\\pm$",
  "°": "$^\\circ$",
  "×": "$\\times$",
  "†": "\\dag{}",
};
const escaped = (text) => [...text.replace(/\s+/g, " ")].map((each) => LATEX[each] ?? each).join("");

// Upper bounds on the widths of Computer Modern's characters.
const CHARACTER_WIDTHS = [
  [/[.,:;'il·|[\]]/, 2.4],
  [/[ \-fjrst()]/, 3.4],
  [/[0-9acegoz_/]/, 4.3],
  [/[a-zµ]/, 4.8, /[mw]/],
  [/[MW]/, 8.8],
  [/./su, 7.1],
];
const characterWidth = (each) => CHARACTER_WIDTHS.find(([some, , but]) => some.test(each) && !but?.test(each))[1];
const printedWidth = (text) => [...text].reduce((sum, each) => sum + characterWidth(each), 0);
const widest = (texts) => texts.reduce((most, text) => Math.max(most, printedWidth(text)), 0);

// A column has a title, cells and `isNumber`. A title has a word a line, and text wraps between words.
function measured(column) {
  const heading = column.title.split(" ");
  const natural = Math.ceil(widest([...heading, ...column.cells]));
  const words = column.isNumber ? column.cells : column.cells.flatMap((cell) => cell.split(" "));
  return { ...column, heading, natural, least: Math.ceil(widest([...heading, ...words])) };
}

const excessWidth = (columns, widthOf = (x) => x.least) => total(columns.map((x) => widthOf(x) + COLUMN_GAP)) - PAGE_WIDTH;

// Returns the places of the columns that are needed, and of as many wanted ones as then fit.
function fittingColumns(columns, { needs, wants }) {
  const comfortable = ({ least, natural }) => Math.max(least, Math.min(natural, TEXT_WIDTH));
  const fits = (places) => excessWidth(places.map((at) => columns[at]), comfortable) <= 0;
  return wants.reduce((places, at) => (fits([...places, at]) ? [...places, at] : places), needs);
}

function linesIn(text, width) {
  let [lines, used] = [1, 0];
  for (const word of text.split(" ")) {
    if (used && used + printedWidth(word) > width) [lines, used] = [lines + 1, 0];
    used += printedWidth(`${word} `);
  }
  return lines;
}

// A table that is longer than a page is continued in further ones, under the same number.
function toLatex(caption, columns, note) {
  const spare = Math.max(0, -excessWidth(columns));
  const share = Math.min(1, spare / (total(columns.map((x) => x.natural - x.least)) || 1));
  const widths = columns.map((x) => Math.floor(x.least + share * (x.natural - x.least)));
  const cell = (text, at) =>
    printedWidth(text) > widths[at] ? `\\parbox[t]{${widths[at]}pt}{\\raggedright ${escaped(text)}\\strut}` : escaped(text);
  const side = (column) => (column.isNumber ? "r" : "l");
  const heading = (x) => `\\begin{tabular}[b]{@{}${side(x)}@{}}${x.heading.map(escaped).join("\\\\")}\\end{tabular}`;

  const pages = [[]];
  let used = 0;
  columns[0].cells.forEach((_, row) => {
    const texts = columns.map((column) => column.cells[row]);
    const lines = Math.max(...texts.map((text, at) => linesIn(text, widths[at])));
    if (used && used + lines > LINES_PER_PAGE - Math.max(...columns.map((x) => x.heading.length))) {
      pages.push([]);
      used = 0;
    }
    pages.at(-1).push(`${texts.map(cell).join(" & ")} \\\\`);
    used += lines;
  });
  const table = (rows, page) => [
    "\\begin{table*}[tp]",
    ...(page ? ["\\addtocounter{table}{-1}"] : []),
    `\\caption{${escaped(page ? `${caption} (continued)` : caption)}}`,
    `\\centering\\footnotesize\\setlength{\\tabcolsep}{${COLUMN_GAP / 2}pt}`,
    `\\begin{tabular}{${columns.map(side).join("")}}`,
    "\\hline",
    `${columns.map(heading).join(" & ")} \\\\`,
    "\\hline",
    ...rows,
    "\\hline",
    "\\end{tabular}",
    ...(note ? [`\\par\\smallskip ${escaped(note)}`] : []),
    "\\end{table*}",
    // LaTeX holds only so many tables that wait for a place.
    ...(page % 10 === 9 ? ["\\clearpage"] : []),
  ];
  return `${pages.flatMap(table).join("\n")}\n`;
}
