// Adding, hiding, restoring and deleting a collection's documents.
import { load, request } from "./api.js";
import { patch, remember } from "./patch.js";
import { $, attempt, confirmed, on } from "./ui.js";
import { onFiles, send } from "./uploads.js";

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

function sayReplaced({ id, filename }) {
  const notice = $("#replacement").content.firstElementChild.cloneNode(true);
  notice.dataset.document = id;
  notice.querySelector("strong").textContent = filename;
  $(`#replaced [data-document="${id}"]`)?.remove();
  $("#replaced").append(notice);
}

onFiles((files) =>
  files.forEach(async (file) => {
    const sent = await send("documents/", { file, collection: $("#adding").dataset.collection });
    sent?.chip.remove();
    if (sent?.reply.replaced) sayReplaced(sent.reply);
    refreshIn(100);
  }),
);

function change(button, ...asked) {
  return attempt(button, () => request(...asked).then(() => refreshIn(0)));
}

on("click", "[data-published]", (button) => change(button, "PATCH", pathOf(button), { published: button.dataset.published }));
on("click", "[data-version]", (button) =>
  attempt(button, async () => {
    const { id } = await request("POST", `${pathOf(button)}restore/`, { version: button.dataset.version || undefined });
    $(`#replaced [data-document="${id}"]`)?.remove();
    refreshIn(0);
  }),
);
on("click", "#documents [data-confirm]", async (button) => {
  if (await confirmed(button)) change(button, "DELETE", pathOf(button));
});
on("submit", "#deleting", async (form, { submitter }) => (await confirmed(submitter)) && form.submit());
if (+documents.dataset.unfinished) refreshIn(1500);
