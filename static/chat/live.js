// Shows what the server sends over the conversation's socket: whole turns, and text as it is written.
const FORBIDDEN = 4403;
const turns = document.querySelector("#turns");
const scroller = document.querySelector("#scroller");
const offline = document.querySelector("#offline");

export function scrollToEnd() {
  scroller.scrollTop = scroller.scrollHeight;
}

// A long answer that arrives whole is read from its start, unless a card at its end needs a decision.
function reveal(turn) {
  const start = scroller.scrollTop + turn.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  if (turn.querySelector(".card.awaiting") || start < scroller.scrollTop - 1) scrollToEnd();
  else scroller.scrollTop = start;
}

function showTurn(task, html) {
  const fresh = document.createRange().createContextualFragment(html);
  const old = document.getElementById(`task-${task}`);
  for (const opened of old?.querySelectorAll("details[open]") ?? []) {
    fresh.getElementById(opened.id)?.setAttribute("open", "");
  }
  if (old) old.replaceWith(fresh.firstElementChild);
  else turns.append(fresh.firstElementChild);
}

function appendText(task, text) {
  const tail = document.querySelector(`#task-${task} .tail`);
  const blocks = tail.querySelectorAll("p, li, td, pre");
  (blocks[blocks.length - 1] ?? tail).append(text);
}

export function follow(conversation, failures = 0) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/c/${conversation}/`);
  socket.onopen = () => {
    failures = 0;
    offline.hidden = true;
    const settled = turns.querySelectorAll(".turn[aria-busy=false]");
    socket.send(JSON.stringify(Object.fromEntries([...settled].map(({ dataset }) => [dataset.task, +dataset.event]))));
  };
  socket.onmessage = ({ data }) => {
    const { task, html, text } = JSON.parse(data);
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
    if (html) showTurn(task, html);
    else appendText(task, text);
    if (wasAtEnd) reveal(document.getElementById(`task-${task}`));
  };
  socket.onclose = ({ code }) => {
    if (code === FORBIDDEN) return location.reload();
    offline.hidden = failures === 0;
    setTimeout(() => follow(conversation, failures + 1), Math.min(250 * 2 ** failures, 5000));
  };
}
