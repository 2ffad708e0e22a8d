// Playbooks, schedules and requests. What starts a task leads to its conversation.
import "./editor.js";
import { post, request } from "./lib/api.js";
import { onSubmit } from "./cards.js";
import { argumentsOf } from "./lib/forms.js";
import { $, attempt, confirmed, on } from "./lib/ui.js";

const follow = (task) => location.assign(`/c/${task.conversation}/`);

on("click", "[data-call]", async (button) => {
  const { call, body, then, confirm } = button.dataset;
  if (confirm && !(await confirmed(button))) return;
  attempt(button, async () => {
    const reply = await request(...call.split(" "), JSON.parse(body ?? "{}"));
    if (reply?.conversation) follow(reply);
    else if (then) location.assign(then);
    else location.reload();
  });
});

on("click", "[data-start]", (button) => attempt(button, () => post("tasks/", { message: button.dataset.start }).then(follow)));
onSubmit("[data-tool]", async (form) => {
  const request = { message: form.dataset.title, tool: form.dataset.tool, arguments: await argumentsOf(form) };
  follow(await post("tasks/", { ...request, offered_by: location.pathname }));
});
onSubmit("[data-run]", async (form, { value }) =>
  follow(await post(`playbooks/${form.dataset.run}/run/`, { inputs: await argumentsOf(form), dry_run: value === "dry" })),
);
onSubmit("[data-step]", async (form, { value }) => {
  const { task } = await post(`request-steps/${form.dataset.step}/decision/`, { decision: value, reason: form.elements.reason.value });
  if (task) follow(task);
  else location.reload();
});

on("click", "#import", () => $("[name=file]").click());
on("change", "[name=file]", ({ form }) => form.submit());
