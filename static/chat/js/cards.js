// Deciding cards, in a conversation or the inbox. The server then sends what came of it.
import { post } from "./lib/api.js";
import { argumentsOf } from "./lib/forms.js";
import { attempt, on } from "./lib/ui.js";

function send(within, action, body) {
  const { card, digest } = within.closest("[data-card]").dataset;
  return post(`confirmations/${card}/${action}/`, { digest, ...body });
}

// The second click of a double click may land on another card, which has just moved under the pointer.
const onSingleClick = (selector, work) =>
  on("click", selector, (button, event) => event.detail < 2 && attempt(button, () => work(button)));

export const onSubmit = (selector, work) =>
  on("submit", selector, (form, event) => attempt(event.submitter ?? form, () => work(form, event.submitter)));

onSingleClick("[data-decision]", (button) => send(button, "decision", { decision: button.dataset.decision }));
onSingleClick("[data-all]", async (button) => {
  // Only the cards that are on the screen now, each by its own digest.
  for (const card of button.closest(".turn").querySelectorAll("[data-card]")) {
    await send(card, "decision", { decision: button.dataset.all });
  }
});
onSingleClick("[data-post]", async (button) => {
  await post(button.dataset.post, { text: button.dataset.text });
  if ("starts" in button.dataset) document.querySelector("#to-end").click();
});

onSubmit("[data-edit]", async (form) => send(form, "edit", { arguments: await argumentsOf(form) }));
onSubmit("[data-advance]", (form) =>
  post(`confirmations/${form.dataset.advance}/standing/`, { digest: form.dataset.digest, ...Object.fromEntries(new FormData(form)) }),
);
onSubmit("[data-reason]", (form) => send(form, "decision", { decision: "reject", reason: form.elements.reason.value }));
on("click", ".decision summary", ({ parentElement: details }, event) => {
  event.preventDefault();
  details.open = !details.open;
  if (details.open) details.querySelector("input, textarea, select")?.focus();
});
on("click", ".decision [data-close]", (button) => {
  const details = button.closest("details");
  details.open = false;
  details.querySelector("summary").focus();
});
