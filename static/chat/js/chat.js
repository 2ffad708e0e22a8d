// What can be done to a turn: answer it, reword it, retry it, rate it and correct it.
import "./conversation/composer.js";
import "./conversation/source.js";
import "./conversation/tables.js";
import { post, words } from "./lib/api.js";
import { onSubmit } from "./cards.js";
import { argumentsOf } from "./lib/forms.js";
import { scrollToEnd } from "./conversation/live.js";
import { startTask } from "./conversation/tasks.js";
import { $, ask, attempt, isSending, isTouched, on } from "./lib/ui.js";

const pathOf = (within, action) => `tasks/${within.closest("[data-task]").dataset.task}/${action}/`;

// On a phone, the keyboard would cover the result.
const readyForMore = () => $(isTouched() ? "#scroller" : "#composer textarea").focus({ preventScroll: true });

async function retry(within, body) {
  await post(pathOf(within, "retry"), body);
  scrollToEnd();
  readyForMore();
}

onSubmit("[data-reply]", (form) => post(pathOf(form, "reply"), { text: form.elements.text.value }));
onSubmit("[data-tool]", async (form) => {
  const request = { message: form.dataset.title, tool: form.dataset.tool, arguments: await argumentsOf(form) };
  await startTask({ ...request, offered_by: form.closest("[data-task]").dataset.task });
  form.closest("details").open = false;
  readyForMore();
});

on("click", "[data-go-to]", ({ dataset }) => {
  const offer = document.getElementById(dataset.goTo);
  offer.open = true;
  offer.scrollIntoView();
  offer.querySelector("summary").focus();
});

on("click", "[data-subject]", (button) => (button.popoverTargetElement.dataset.id = button.dataset.subject));
on("click", "[data-use]", (button) => {
  button.closest("[popover]")?.hidePopover();
  attempt(button, () => startTask({ message: button.dataset.use + button.parentElement.dataset.id }).then(readyForMore));
});

on("click", "[data-retry]", (button) => attempt(button, () => retry(button)));

on("click", "[data-reword]", (button) => {
  const form = button.parentElement.appendChild($("#rewording").content.firstElementChild.cloneNode(true));
  const box = form.elements.wording;
  const close = () => {
    form.remove();
    button.focus();
  };
  box.value = button.nextElementSibling.textContent;
  box.focus();
  form.querySelector("[data-close]").onclick = close;
  box.onkeydown = (event) => {
    if (event.key === "Escape" && !event.isComposing) close();
    if (!isSending(event)) return;
    event.preventDefault();
    form.querySelector(".primary").click();
  };
});

onSubmit(".asked form", (form) => {
  const attached = [...form.parentElement.querySelectorAll("[data-line]")].map(({ dataset }) => dataset.line);
  return retry(form, { message: [form.elements.wording.value, ...attached].join("\n") });
});

on("click", "[data-rate]", (button) => {
  const [path, rating] = [pathOf(button, "feedback"), button.ariaPressed === "true" ? "" : button.dataset.rate];
  attempt(button, async () => {
    await post(path, { rating });
    if (rating === "bad") ask($("#rating"), {}, (why) => post(path, why));
  });
});

on("click", "[data-correct]", (button) => {
  const path = pathOf(button, "feedback");
  ask($("#correcting"), { correction: button.dataset.correct }, async ({ correction }) => {
    await post(path, { correction });
    if (!("direct" in $("#turns").dataset)) await startTask({ message: words.correction + correction });
  });
});
