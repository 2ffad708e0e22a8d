import { post, upload } from "./api.js";
import { follow, scrollToEnd } from "./live.js";

const turns = document.querySelector("#turns");
const composer = document.querySelector("#composer");
const problem = document.querySelector("#problem");
const menu = document.querySelector("#menu");
const attach = document.querySelector("#attach");
const picker = document.querySelector("#picker");
let conversation = turns.dataset.conversation || null;

async function attempt(button, work) {
  if (button.disabled) return;
  button.disabled = problem.hidden = true;
  try {
    await work();
  } catch (error) {
    problem.textContent = error.message;
    problem.hidden = false;
  } finally {
    button.disabled = false;
  }
}

async function startTask(request) {
  const task = await post("tasks/", { ...request, conversation });
  if (!conversation) openConversation(task);
  scrollToEnd();
}

function openConversation(task) {
  conversation = task.conversation;
  history.replaceState(null, "", `/c/${conversation}/`);
  document.querySelector("#welcome").remove();
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("a"), { href: location.pathname, textContent: task.message.slice(0, 80), ariaCurrent: "page" }));
  document.querySelector("#conversations").prepend(item);
  follow(conversation);
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const box = composer.elements.message;
  const message = box.value;
  attempt(composer.querySelector(".primary"), async () => {
    await startTask({ message });
    // Cleared only once it is accepted, and without touching what was typed since.
    box.value = box.value.replace(message, "");
  });
});

composer.addEventListener("keydown", (event) => {
  // Safari ends an input method's composition before its Enter arrives, and marks that key only by code 229.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) {
    event.preventDefault();
    composer.requestSubmit();
  }
});

attach.addEventListener("click", () => picker.click());
picker.addEventListener("change", () =>
  attempt(attach, async () => {
    const files = [...picker.files];
    picker.value = "";
    for (const file of files) {
      const { name, reference } = await upload(file);
      composer.elements.message.value += ` [${name}, ${reference}] `;
    }
    composer.elements.message.focus();
  }),
);

document.querySelector("#notices")?.addEventListener("click", ({ target }) => {
  const notice = target.dataset.dismiss;
  if (notice) attempt(target, () => post(`notices/${notice}/dismiss/`).then(() => target.parentElement.remove()));
});

document.querySelector("#approvals")?.addEventListener("click", ({ target }) => {
  const { post: path, ...body } = target.dataset;
  if (path) attempt(target, () => post(path, body).then(() => target.closest(".card").remove()));
});

async function valueOf(field) {
  if (field.type === "file") return (await upload(field.files[0])).reference;
  if (field.dataset.kind === "lines") return field.value.split("\n").filter((line) => line.trim());
  return field.value;
}

turns.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  attempt(form.querySelector("button"), async () => {
    if (form.dataset.reply) return post(`tasks/${form.dataset.reply}/reply/`, { text: form.elements.text.value });
    const filled = [...form.querySelectorAll("[name]")].filter((field) => field.value);
    const values = await Promise.all(filled.map(async (field) => [field.name, await valueOf(field)]));
    const { edit, digest } = form.dataset;
    if (edit) return post(`confirmations/${edit}/edit/`, { digest, arguments: Object.fromEntries(values) });
    await startTask({ message: form.dataset.title, tool: form.dataset.tool, arguments: Object.fromEntries(values) });
    form.closest("details").open = false;
  });
});

turns.addEventListener("click", (event) => {
  const button = event.target.closest("[data-post]");
  if (button) {
    const { post: path, ...body } = button.dataset;
    attempt(button, () => post(path, body));
  }
  if (event.target.matches("[data-approve-all]")) {
    // Only the cards that are on the screen now, each by its own digest.
    const cards = [...event.target.closest(".turn").querySelectorAll("[data-decision=approve]")];
    attempt(event.target, async () => {
      for (const { dataset } of cards) await post(dataset.post, { decision: "approve", digest: dataset.digest });
    });
  }
  const citation = event.target.closest("a.citation");
  const source = citation && document.getElementById(citation.hash.slice(1));
  if (source) {
    event.preventDefault();
    source.open = true;
    source.scrollIntoView({ block: "nearest" });
  }
});

menu.addEventListener("click", () => (menu.ariaExpanded = menu.ariaExpanded !== "true"));

if (conversation) follow(conversation);
scrollToEnd();
