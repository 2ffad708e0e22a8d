// Adding, hiding, restoring and deleting a collection's documents.
import { load, request } from "./lib/api.js";
import { patch, remember } from "./lib/patch.js";
import { $, attempt, confirmed, on } from "./lib/ui.js";
import "./uploader.js";

const documents = remember($("#documents"));
const pathOf = (within) => `documents/${within.closest("[data-document]").dataset.document}/`;
let timer;

function refreshIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const fresh = await load(location.href).catch(() => null);
    if (fresh) patch(documents, fresh.querySelector("#documents"));
    if (!fresh || +documents.dataset.unfinished) refreshIn(1500);
  }, milliseconds);
}

// Once a second, however fast the files arrive.
let refreshedAt = 0;
$("#uploader").addEventListener("uploaded", () => {
  if (Date.now() < refreshedAt) return;
  refreshedAt = Date.now() + 1000;
  refreshIn(1000);
});

function change(button, ...asked) {
  return attempt(button, () => request(...asked).then(() => refreshIn(0)));
}

on("click", "[data-published]", (button) => change(button, "PATCH", pathOf(button), { published: button.dataset.published }));
on("click", "[data-version]", (button) => change(button, "POST", `${pathOf(button)}restore/`, { version: button.dataset.version }));
on("click", "#documents [data-confirm]", async (button) => {
  if (await confirmed(button)) change(button, "DELETE", pathOf(button));
});
on("submit", "#deleting", async (form, { submitter }) => (await confirmed(submitter)) && form.submit());
if (+documents.dataset.unfinished) refreshIn(1500);
