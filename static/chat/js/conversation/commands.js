// Completes a slash command: the tool, then its arguments, then their choices.
import { loadCommands } from "../lib/command-list.js";
import { $, element, isComposing, isSending } from "../lib/ui.js";

const list = $("#commands");
let [commands, options, active] = [[], [], -1];

const has = (text, part) => text.toLowerCase().includes(part.toLowerCase());

function toolOptions(typed, scenario) {
  const fitting = commands.filter((one) => !scenario || one.group === scenario);
  const rank = (one) => [one.name === typed, one.name.startsWith(typed), has(one.name + one.title, typed), true].indexOf(true);
  return fitting
    .filter((one) => has(`${one.name} ${one.title} ${one.words}`, typed))
    .sort((a, b) => rank(a) - rank(b))
    .map((one) => ({ title: one.title, hint: `/${one.name}`, text: `/${one.name} `, isTyped: one.name === typed }));
}

function argumentOptions(text) {
  const command = commands.find(({ name }) => text.startsWith(`/${name} `));
  const [word] = text.match(/\S*$/);
  const [name, value] = word.split("=");
  const start = text.slice(0, text.length - word.length);
  if (value !== undefined) {
    const choices = command?.arguments.find((one) => one.name === name)?.choices ?? [];
    return choices
      .filter((choice) => has(choice.join(" "), value))
      .map(([choice, title]) => ({ title, hint: choice, text: `${start}${name}=${choice} `, isTyped: choice === value }));
  }
  return (command?.arguments ?? [])
    .filter((one) => one.name.startsWith(word) && !start.includes(` ${one.name}=`))
    .map((one) => ({ title: one.label + (one.required ? " *" : ""), hint: `${one.name}=`, text: `${start}${one.name}=` }));
}

export function completeCommands(box, scenario) {
  function select(place) {
    active = place;
    [...list.children].forEach((one, at) => (one.ariaSelected = at === place));
    list.children[place]?.scrollIntoView({ block: "nearest" });
    if (place < 0) box.removeAttribute("aria-activedescendant");
    else box.setAttribute("aria-activedescendant", `command-${place}`);
  }

  function show(found, isFirstChosen = false) {
    options = found;
    list.hidden = !found.length;
    const parts = ({ title, hint }) => [element("span", {}, title), element("code", { className: "muted" }, hint)];
    list.replaceChildren(...found.map((one, at) => element("li", { id: `command-${at}`, role: "option" }, ...parts(one))));
    select(found.length && isFirstChosen ? 0 : -1);
  }

  function accept(option) {
    box.value = option.text;
    box.dispatchEvent(new Event("input"));
  }

  box.addEventListener("input", async () => {
    if (box.value.startsWith("/") && !commands.length) commands = await loadCommands();
    const text = box.value;
    if (!text.startsWith("/") || box.selectionStart < text.length) return show([]);
    // An argument's name is never preselected, or Enter after an ordinary word would not send.
    if (/\s/.test(text)) show(argumentOptions(text), /=\S*$/.test(text));
    else show(toolOptions(text.slice(1), scenario.value), true);
  });

  box.addEventListener("keydown", (event) => {
    if (list.hidden || isComposing(event)) return;
    if (event.key === "ArrowDown") select((active + 1) % options.length);
    else if (event.key === "ArrowUp") select((Math.max(active, 0) + options.length - 1) % options.length);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Tab" && !event.shiftKey) accept(options[Math.max(active, 0)]);
    else if (isSending(event) && active >= 0 && !options[active].isTyped) accept(options[active]);
    else return;
    event.preventDefault();
  });
  box.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const option = options[[...list.children].indexOf(event.target.closest("li"))];
    if (option) accept(option);
  });
}
