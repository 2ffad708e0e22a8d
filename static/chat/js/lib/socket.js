// A socket that connects again by itself, also after a sleep in which it died without closing.
import { $ } from "./ui.js";

const FORBIDDEN = 4403;
const lost = new Set();

function showOffline(path, isOffline) {
  if (isOffline) lost.add(path);
  else lost.delete(path);
  $("#offline").hidden = !lost.size;
}

// A refused handshake gives no reason, so the page's own address is asked.
async function leaveIfShutOut() {
  const response = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (response?.type === "opaqueredirect") location.reload();
  if (response?.status === 404) location.assign("/");
}

export function keepOpen(path, { greeting, onMessage, silentSeconds }) {
  let socket, timer;
  let failures = 0;

  function connectAfter(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function connect() {
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${path()}?${document.documentElement.lang}`);
    connectAfter(silentSeconds * 1000);
    socket.onopen = () => greeting && socket.send(JSON.stringify(greeting()));
    socket.onmessage = ({ data }) => {
      failures = 0;
      showOffline(path, false);
      connectAfter(silentSeconds * 1000);
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      showOffline(path, failures > 0);
      if (failures || code === FORBIDDEN) leaveIfShutOut();
      connectAfter(Math.min(250 * 2 ** failures++, 5000));
    };
  }

  addEventListener("online", connect);
  addEventListener("offline", () => showOffline(path, true));
  connect();
  return connect;
}
