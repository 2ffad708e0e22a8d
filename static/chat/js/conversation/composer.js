// The message box: its attachments, its draft, the scenario, sending and stopping.
import { post, words } from "../lib/api.js";
import { completeCommands } from "./commands.js";
import { startTask } from "./tasks.js";
import { $, attempt, isSending, isTouched, on, showProblem } from "../lib/ui.js";
import { addChip, onFiles, send } from "./uploads.js";

const MAX_FILES = 20;
const composer = $("#composer");
const { message: box, scenario } = composer.elements;
const chips = () => [...$("#attachments").children];
// In the tab's own storage, which outlasts a reload and a new sign-in, but is not left behind on a shared computer.
const draftKey = () => `draft ${document.body.dataset.user} ${$("#turns").dataset.conversation}`;

function saveDraft() {
  const files = chips().flatMap(({ dataset }) => (dataset.reference ? [{ ...dataset }] : []));
  sessionStorage[draftKey()] = JSON.stringify({ text: box.value, files });
}

function markAttached(chip, { name, reference }) {
  Object.assign(chip.dataset, { name, reference });
  chip.querySelector("progress").remove();
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage[draftKey()] ?? "{}");
  box.value ||= draft.text ?? "";
  for (const file of draft.files ?? []) markAttached(addChip(file.name, saveDraft), file);
}

onFiles((files) => {
  if (chips().length + files.length > MAX_FILES) return showProblem(composer, words.tooManyFiles);
  files.forEach(async (file) => {
    const sent = await send("files/", { file }, saveDraft);
    if (sent) markAttached(sent.chip, sent.reply);
    saveDraft();
  });
  box.focus();
});

on("submit", "#composer", () => {
  const [text, attached, key] = [box.value, chips(), draftKey()];
  if (!text.trim() && !attached.length) return;
  attempt($("#send"), async () => {
    if (attached.some(({ dataset }) => !dataset.reference)) throw new Error(words.stillUploading);
    const lines = attached.map(({ dataset }) => `[${dataset.name}, ${dataset.reference}]`);
    await startTask({ message: [text, ...lines].join("\n") });
    // Cleared only once it is accepted, and without touching what was typed since.
    box.value = box.value.replace(text, "");
    attached.forEach((chip) => chip.remove());
    sessionStorage.removeItem(key);
    box.dispatchEvent(new Event("input"));
  });
});

on("click", "[data-send]", (button) => attempt(button, () => startTask({ message: button.dataset.send }).then(() => box.focus())));

on("click", "#stop", (button) => {
  const working = [...document.querySelectorAll(".turn[aria-busy=true]")];
  attempt(button, () => Promise.all(working.map(({ dataset }) => post(`tasks/${dataset.task}/cancel/`))));
  box.focus();
});

scenario.addEventListener("change", () => {
  for (const one of document.querySelectorAll("#welcome li")) {
    one.hidden = scenario.value ? one.dataset.group !== scenario.value : !("leading" in one.dataset);
  }
});

completeCommands(box, scenario);
box.addEventListener("input", saveDraft);
box.addEventListener("keydown", (event) => {
  // A phone's keyboard has no Shift+Enter, so there Enter starts a new line.
  if (event.defaultPrevented || !isSending(event) || isTouched()) return;
  event.preventDefault();
  composer.requestSubmit($("#send"));
});
if (!CSS.supports("field-sizing", "content")) {
  box.addEventListener("input", () => {
    box.style.height = "";
    box.style.height = `${box.scrollHeight}px`;
  });
}
restoreDraft();
$("#send").disabled = false;
