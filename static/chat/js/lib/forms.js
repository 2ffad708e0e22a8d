// Reads a form that was made from a tool's schema.
import { upload } from "./api.js";
import { on } from "./ui.js";

async function controlValue(label) {
  const control = label.querySelector("input, textarea, select");
  const isUnchanged = control.options ? control.selectedOptions[0].defaultSelected : control.value === control.defaultValue;
  if (isUnchanged && label.dataset.original) return JSON.parse(label.dataset.original);
  if (!control.value) return undefined;
  if (control.type === "file") return (await upload("files/", { file: control.files[0] })).reference;
  return label.dataset.kind === "lines" ? control.value.split("\n").filter((line) => line.trim()) : control.value;
}

async function entriesIn(parent, selector) {
  const entries = [...parent.querySelectorAll(selector)].map(async (one) => [one.dataset.name, await valueOf(one)]);
  return (await Promise.all(entries)).filter(([, value]) => value !== undefined);
}

const clearingTick = (field) => field.querySelector(":scope > .ticks input");

async function valueOf(field) {
  if (getComputedStyle(field).display === "none") return undefined; // Another choice has made it pointless.
  if (field.matches(".clearable")) {
    const tick = clearingTick(field);
    return tick.checked ? JSON.parse(tick.value) : valueOf(field.firstElementChild);
  }
  if (field.matches("label")) return controlValue(field);
  const { kind, original } = field.dataset;
  const entries = await entriesIn(field, ":scope > [data-name], :scope > .one-of-many > [data-name]");
  if (!entries.length) return original ? JSON.parse(original) : undefined;
  const rows = entries.map(([, row]) => row);
  if (kind === "rows") return rows;
  return Object.fromEntries(kind === "pairs" ? rows.map(({ name = "", value = null }) => [name, value]) : entries);
}

export async function argumentsOf(form) {
  return Object.fromEntries(await entriesIn(form, ":scope > [data-name]"));
}

on("input", ".clearable > [data-name]", ({ parentElement: field }) => {
  clearingTick(field).checked = false;
});

on("click", "[data-add-row]", (button) => {
  const blank = button.previousElementSibling;
  const row = blank.content.firstElementChild.cloneNode(true);
  blank.before(row);
  row.querySelector("input, textarea, select")?.focus();
});

on("click", "[data-remove-row]", ({ parentElement: row }) => {
  row.parentElement.querySelector(":scope > [data-add-row]").focus();
  row.remove();
});
