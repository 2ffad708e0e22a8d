// Sorting a table, and copying a table, code or an answer.
import { words } from "../lib/api.js";
import { announce, element, on } from "../lib/ui.js";

const FIGURE = /^(?:[A-Z]{3} |[¥￥$€£])?([-+−]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?) ?[%元]?$/;
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const figureOf = (text) => Number(text.match(FIGURE)?.[1].replaceAll(",", "").replace("−", "-"));
// A moment is shown after its weekday, which must not decide the order.
const MOMENT = /^\S+ (?=\d{4}-\d\d-\d\d)/;

on("click", "[data-sort]", ({ parentElement: heading }) => {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const one of heading.parentElement.cells) one.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const [body] = heading.closest("table").tBodies;
  const rows = [...(body?.rows ?? [])].map((row) => ({ row, text: row.cells[heading.cellIndex].textContent.trim() }));
  const compare = (a, b) => figureOf(a) - figureOf(b) || collator.compare(a.replace(MOMENT, ""), b.replace(MOMENT, ""));
  rows.sort((a, b) => !a.text - !b.text || direction * compare(a.text, b.text));
  body?.append(...rows.map(({ row }) => row));
});

// Pasted into a spreadsheet, a cell must not become a formula.
function defuse(cell) {
  const text = cell.textContent.trim().replace(/\s+/g, " ");
  cell.textContent = /^[=+\-@]/.test(text) && Number.isNaN(figureOf(text)) ? `'${text}` : text;
}

function copy(parts) {
  const clone = element("div", { className: "answer" }, ...parts.map((part) => part.cloneNode(true)));
  for (const extra of clone.querySelectorAll("[data-copy], caption")) extra.remove();
  for (const link of clone.querySelectorAll(".citation")) link.replaceWith(`[${link.textContent}]`);
  clone.querySelectorAll("th, td").forEach(defuse);
  const text = document.body.appendChild(clone).innerText.trim();
  // `navigator.clipboard` is missing on plain HTTP, and Safari copies only if something is selected.
  getSelection().selectAllChildren(clone);
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    if (!parts[0].matches(".code > *")) event.clipboardData.setData("text/html", clone.innerHTML);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  clone.remove();
  return isCopied;
}

on("click", "[data-copy]", (button) => {
  const parts = button.closest(".frame, .turn").querySelectorAll(`:scope > ${button.dataset.copy}`);
  if (!copy([...parts])) return;
  announce((button.dataset.copied = words.copied));
  setTimeout(() => delete button.dataset.copied, 1500);
});
