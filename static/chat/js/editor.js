// The playbook editor: saving, reordering, and a row for each argument that a chosen tool needs.
import { request } from "./lib/api.js";
import { onSubmit } from "./cards.js";
import { loadCommands } from "./lib/command-list.js";
import { argumentsOf } from "./lib/forms.js";
import { $, element, on } from "./lib/ui.js";

const editor = $("#editor");

function addMovers() {
  for (const row of editor.querySelectorAll(":scope > fieldset > .one-of-many:not(:has(> [data-move-up]))")) {
    row.lastElementChild.before($("#moving").content.cloneNode(true));
  }
}

function addArgument(list, name) {
  const blank = list.querySelector(":scope > template");
  const row = blank.content.firstElementChild.cloneNode(true);
  row.querySelector("input").value = name;
  blank.before(row);
}

const argumentsOfTool = async (name) => (await loadCommands()).find((one) => one.name === name)?.arguments ?? [];

on("change", '#editor [data-name="tool"] select', async (choice) => {
  const step = choice.closest("fieldset");
  const [list, id] = ['[data-name="arguments"]', '[data-name="id"] input'].map((part) => step.querySelector(part));
  const wanted = await argumentsOfTool(choice.value);
  id.value ||= choice.value;
  for (const row of list.querySelectorAll(":scope > .one-of-many")) row.remove();
  for (const { name } of wanted.filter(({ required }) => required)) addArgument(list, name);
});

on("focusin", '#editor [data-name="arguments"] [data-name="name"] input', async (box) => {
  const wanted = await argumentsOfTool(box.closest('[data-name="arguments"]').parentElement.querySelector("select").value);
  $("#argument-names").replaceChildren(...wanted.map(({ name, label }) => element("option", { value: name }, label)));
  box.setAttribute("list", "argument-names");
});

on("click", "[data-move-up]", (button) => {
  button.parentElement.previousElementSibling.before(button.parentElement);
  button.focus();
});

onSubmit("#editor", async (form, button) => {
  const { playbook } = form.dataset;
  const where = playbook ? ["PUT", `playbooks/${playbook}/`] : ["POST", "playbooks/"];
  const replaces = Number(button.value) || undefined;
  try {
    location.assign((await request(...where, { definition: await argumentsOf(form), replaces })).url);
  } catch (error) {
    if (error.status === 409) {
      $("#newer").hidden = false;
      $("#newer button").value = error.reply.version;
    }
    throw error;
  }
});

if (editor) {
  editor.after(element("datalist", { id: "argument-names" }));
  on("click", "#editor [data-add-row]", addMovers);
  addMovers();
}
