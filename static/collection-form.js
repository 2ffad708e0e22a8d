// A new collection must be saved before its files can be uploaded, and leaving the page would lose them.
import { parse, words } from "./chat/js/lib/api.js";
import { $ } from "./chat/js/lib/ui.js";
import { hasRemarks, isWaiting, remark, uploadTo } from "./chat/js/uploader.js";

const form = $("#collection_form");
let isSaving = false;
let mistake;

async function save() {
  const body = new FormData(form);
  body.set("_continue", "1");
  const response = await fetch(location.href, { method: "POST", body });
  const [, id] = new URL(response.url).pathname.match(/collection\/([\w-]+)\/change\/$/) ?? [];
  if (!id) {
    const mistakes = parse(await response.text()).querySelectorAll(".errorlist");
    const labelOf = (list) => list.closest(".field-line")?.querySelector("label")?.textContent.trim() ?? "";
    throw new Error([...mistakes].map((list) => `${labelOf(list)} ${list.textContent}`).join(" ") || words.failed);
  }
  for (const part of [form, ...form.elements]) part.style.display = "none";
  history.replaceState(null, "", response.url);
  await uploadTo(id);
  const documents = Object.assign($("#uploaded-documents"), { search: `collection__id__exact=${id}`, hidden: false });
  if (!hasRemarks()) documents.click();
}

form.addEventListener("submit", async (event) => {
  if (!isSaving && ($("#uploader").dataset.collection || !isWaiting())) return;
  event.preventDefault();
  if (isSaving) return;
  isSaving = true;
  mistake?.remove();
  await save().catch((error) => (mistake = remark(error.message)).scrollIntoView({ block: "center" }));
  isSaving = false;
});
