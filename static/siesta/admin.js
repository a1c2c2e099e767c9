// Django leaves the fields in its tables unlabelled. Each takes its column's name.

for (const field of document.querySelectorAll("td :is(input, select, textarea):not([aria-label])")) {
  const cell = field.closest("td");
  const heading = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex];
  field.setAttribute("aria-label", heading?.textContent.trim() || field.name);
}
