// The inbox's badge and browser notices.
import { post } from "./lib/api.js";
import { keepOpen } from "./lib/socket.js";
import { $ } from "./lib/ui.js";

export const NOTICES = `notices ${document.body.dataset.user}`;
let items = null;

// What ends in the conversation that is in view is no news.
function show() {
  const inView = document.hidden ? null : $("#turns")?.dataset.conversation;
  const news = items.filter((item) => !(item.ended && item.conversation === inView));
  if (news.length < items.length) post(`conversations/${inView}/read/`).catch(() => {});
  Object.assign($("#badge"), { textContent: news.length, hidden: !news.length });
}

function notify({ key, what, url }) {
  const notice = new Notification("WorkMate", { body: what, tag: key });
  notice.onclick = () => {
    focus();
    location.assign(url);
  };
}

keepOpen(() => "inbox/", {
  silentSeconds: 150,
  onMessage(message) {
    const known = items && new Set(items.map(({ key }) => key));
    items = message.items;
    show();
    document.dispatchEvent(new Event("inbox"));
    if (known && !document.hasFocus() && localStorage[NOTICES] && Notification.permission === "granted") {
      items.filter(({ key }) => !known.has(key)).forEach(notify);
    }
  },
});
document.addEventListener("visibilitychange", () => items && show());
