// Saving a finished task as a playbook. Where its days can mean several periods, the person says which.
import { post, request } from "./lib/api.js";
import { $, ask, attempt, element, on } from "./lib/ui.js";

function fieldFor({ id, text, choices }) {
  const choice = ([value, title]) => element("label", {}, element("input", { type: "radio", name: id, value, required: true }), title);
  return element("fieldset", { className: "ticks" }, element("legend", {}, text), ...Object.entries(choices).map(choice));
}

on("click", "[data-save-playbook]", (button) =>
  attempt(button, async () => {
    const path = `tasks/${button.closest("[data-task]").dataset.task}/playbook/`;
    const save = async (answers) => location.assign(`${(await post(path, { answers })).url}?saved=1`);
    const { questions } = await request("GET", path);
    if (!questions.length) return save({});
    $("#periods .stack .stack").replaceChildren(...questions.map(fieldFor));
    ask($("#periods"), {}, save);
  }),
);
