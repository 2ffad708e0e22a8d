import { post } from "./api.js";
import { follow, scrollToEnd } from "./live.js";
import { refreshSidebar } from "./sidebar.js";
import { $ } from "./ui.js";

let unanswered = null;

// `crypto.randomUUID` is missing on plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

export async function startTask(request) {
  const conversation = $("#turns").dataset.conversation || null;
  const body = { ...request, conversation, scenario: $("#composer").elements.scenario.value };
  // If a reply is lost, sending the same again carries the same key, and so starts nothing twice.
  if (unanswered?.body !== JSON.stringify(body)) unanswered = { body: JSON.stringify(body), key: newKey() };
  const task = await post("tasks/", { ...body, key: unanswered.key });
  unanswered = null;
  if (!$("#turns").dataset.conversation) {
    history.replaceState(null, "", `/c/${task.conversation}/`);
    $("#welcome").remove();
    follow(task.conversation);
  }
  scrollToEnd();
  refreshSidebar().catch(() => {});
  return task;
}
