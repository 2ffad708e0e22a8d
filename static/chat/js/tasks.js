import { newKey, post } from "./api.js";
import { firstKey, scrollToEnd, showBegun } from "./live.js";
import { refreshSidebar } from "./sidebar.js";
import { $ } from "./ui.js";

let unanswered = null;

export async function startTask(request) {
  const conversation = $("#turns").dataset.conversation || null;
  const body = { ...request, conversation, scenario: $("#composer").elements.scenario.value };
  // If a reply is lost, sending the same again carries the same key, and so starts nothing twice.
  if (unanswered?.body !== JSON.stringify(body)) {
    unanswered = { body: JSON.stringify(body), key: conversation || unanswered ? newKey() : firstKey };
  }
  const { key } = unanswered;
  const task = await post("tasks/", { ...body, key });
  unanswered = null;
  if (!$("#turns").dataset.conversation) showBegun(task.conversation, key);
  scrollToEnd();
  refreshSidebar().catch(() => {});
  return task;
}
