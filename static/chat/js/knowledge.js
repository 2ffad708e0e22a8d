// Adding, hiding and deleting a collection's documents.
import { load, request } from "./api.js";
import { patch, remember } from "./patch.js";
import { $, attempt, confirmed, on } from "./ui.js";
import { onFiles, send } from "./uploads.js";

const documents = remember($("#documents"));
const pathOf = (within) => `documents/${within.closest("li").dataset.document}/`;
let timer;

function refreshIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const fresh = await load(location.href).catch(() => null);
    if (fresh) patch(documents, fresh.querySelector("#documents"));
    if (!fresh || +documents.dataset.unfinished) refreshIn(1500);
  }, milliseconds);
}

onFiles((files) =>
  files.forEach(async (file) => {
    (await send("documents/", { file, collection: $("#adding").dataset.collection }))?.chip.remove();
    refreshIn(100);
  }),
);

function change(button, ...asked) {
  return attempt(button, () => request(...asked).then(() => refreshIn(0)));
}

on("click", "[data-published]", (button) => change(button, "PATCH", pathOf(button), { published: button.dataset.published }));
on("click", "#documents [data-confirm]", async (button) => {
  if (await confirmed(button)) change(button, "DELETE", pathOf(button));
});
on("submit", "#deleting", async (form, { submitter }) => (await confirmed(submitter)) && form.submit());
if (+documents.dataset.unfinished) refreshIn(1500);
