// Searching, renaming, pinning, exporting and deleting conversations.
import { load, request } from "./lib/api.js";
import { $, ask, attempt, confirmed, on, showProblem } from "./lib/ui.js";

const [list, search, menu] = ["#conversations", "#search", "#conversation-menu"].map($);
const current = () => $("#turns")?.dataset.conversation;
const rowOf = (conversation) => list.querySelector(`[data-conversation="${conversation}"]`);
let [count, latestAsked, chosen, typing] = ["", 0, null, null];

export async function refreshSidebar() {
  const asked = ++latestAsked;
  const fresh = await load(`/conversations/?${new URLSearchParams({ query: search.value, count })}`);
  if (asked !== latestAsked) return;
  list.replaceChildren(fresh);
  const link = rowOf(current())?.querySelector("a");
  if (link) {
    link.ariaCurrent = "page";
    $("#title").textContent = link.firstChild.textContent;
    document.title = `${link.firstChild.textContent} · WorkMate`;
  }
}

search.addEventListener("input", () => {
  clearTimeout(typing);
  count = "";
  typing = setTimeout(() => refreshSidebar().catch((error) => showProblem(list, error.message)), 150);
});

on("click", "[data-count]", (button) =>
  attempt(button, async () => {
    const shown = list.querySelectorAll("a").length;
    count = button.dataset.count;
    await refreshSidebar();
    list.querySelectorAll("a")[shown]?.focus();
  }),
);

on("click", "[popovertarget=conversation-menu]", (button) => {
  chosen = button.closest("li");
  menu.querySelector("[data-do=pin]").hidden = "pinned" in chosen.dataset;
  menu.querySelector("[data-do=unpin]").hidden = !("pinned" in chosen.dataset);
});

async function change(conversation, changes) {
  await request("PATCH", `conversations/${conversation}/`, changes);
  await refreshSidebar();
  setTimeout(() => rowOf(conversation)?.querySelector("button").focus());
}

const choices = {
  pin: (conversation) => change(conversation, { is_pinned: true }),
  unpin: (conversation) => change(conversation, { is_pinned: false }),
  export: (conversation) => location.assign(`/c/${conversation}/export/`),
  rename(conversation) {
    let replaces = chosen.querySelector("a").firstChild.textContent;
    ask($("#renaming"), { wording: replaces }, async ({ wording }) => {
      try {
        await change(conversation, { title: wording, replaces });
      } catch (error) {
        if (error.status === 409) replaces = error.reply.title;
        throw error;
      }
    });
    $("#renaming input").select();
  },
  async delete(conversation, button) {
    if (!(await confirmed(button))) return;
    await request("DELETE", `conversations/${conversation}/`);
    if (conversation === current()) return location.assign("/");
    await refreshSidebar();
    search.focus();
  },
};

on("click", "[data-do]", (button) => {
  menu.hidePopover();
  attempt(chosen.querySelector("button"), () => choices[button.dataset.do](chosen.dataset.conversation, button));
});
