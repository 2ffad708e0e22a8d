import { newKey, post } from "../lib/api.js";
import { firstKey, follow, scrollToEnd } from "./live.js";
import { refreshSidebar } from "../sidebar.js";
import { $ } from "../lib/ui.js";

let unanswered = null;

export async function startTask(request) {
  const conversation = $("#turns").dataset.conversation || null;
  const body = { ...request, scenario: $("#composer").elements.scenario.value };
  // If a reply is lost, sending the same again carries the same key, and so starts nothing twice.
  if (unanswered?.body !== JSON.stringify(body)) {
    unanswered = { body: JSON.stringify(body), key: conversation || unanswered ? newKey() : firstKey };
  }
  const { key } = unanswered;
  const task = await post("tasks/", { ...body, conversation, key });
  unanswered = null;
  follow(task.conversation, key);
  scrollToEnd();
  refreshSidebar().catch(() => {});
  return task;
}
