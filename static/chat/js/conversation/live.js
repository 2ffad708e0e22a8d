// Shows what the server sends over the conversation's socket, and earlier turns as they are scrolled to.
import { load, newKey, parse } from "../lib/api.js";
import { forget, patch, remember } from "../lib/patch.js";
import { keepOpen } from "../lib/socket.js";
import { $, announce, attempt, on } from "../lib/ui.js";

const [turns, scroller, toEnd] = ["#turns", "#scroller", "#to-end"].map($);
const shownTurns = () => [...turns.querySelectorAll(":scope > .turn")];
const distanceToEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
// A new conversation takes its id from its first message's key, so the socket can be open before that is sent.
export const firstKey = newKey();
let loading;

export function scrollToEnd() {
  scroller.scrollTop = scroller.scrollHeight;
}

// A long answer that arrives whole is read from its start, and a long card from its top.
function keepUp(turn) {
  if (turn !== turns.lastElementChild) return;
  const start = turn.querySelector(".card.awaiting") ?? turn;
  const isWhole = "direct" in turns.dataset || distanceToEnd() > scroller.clientHeight * 0.8;
  if (isWhole && start.getBoundingClientRect().top >= 0) start.scrollIntoView();
  else scrollToEnd();
}

function showTurn(task, html) {
  const [fresh, old] = [parse(html).firstElementChild, document.getElementById(`task-${task}`)];
  const isNews = fresh.dataset.says && fresh.dataset.says !== old?.dataset.says;
  if (old) patch(old, fresh);
  else turns.append(remember(fresh));
  $("#stop").hidden = !turns.querySelector(":scope > [aria-busy=true]");
  if (!isNews) return;
  const said = document.querySelectorAll(`#task-${task} > :is(.answer, .notice), #task-${task} .awaiting > h2`);
  announce([fresh.dataset.says, ...[...said].map((part) => part.textContent)].join("\n"));
}

function showText(task, keep, blocks) {
  const partial = $(`#task-${task} > .partial`);
  forget(partial);
  while (partial.children.length > keep) partial.lastElementChild.remove();
  partial.append(parse(blocks));
}

function enter(conversation) {
  turns.dataset.conversation = conversation;
  history.replaceState(null, "", `/c/${conversation}/`);
  $("#welcome")?.remove();
}

function onMessage({ task, conversation, html, keep, blocks }) {
  if (!task) return;
  if (!turns.dataset.conversation) enter(conversation);
  const wasAtEnd = distanceToEnd() < 60;
  if (html) showTurn(task, html);
  else showText(task, keep, blocks);
  if (wasAtEnd) keepUp(document.getElementById(`task-${task}`));
  toEnd.hidden = distanceToEnd() < 120;
}

// A working turn is asked for again, since the page may have more of its text than its event number says.
const seen = ({ dataset, ariaBusy }) => [dataset.task, ariaBusy === "true" ? -1 : +dataset.event];
const greeting = () => Object.fromEntries(shownTurns().map(seen));
const path = () => (turns.dataset.conversation ? `c/${turns.dataset.conversation}/` : `new/${firstKey}/`);
const reconnect = keepOpen(path, { greeting, onMessage, silentSeconds: 40 });

export function follow(conversation, key) {
  if (conversation === turns.dataset.conversation) return;
  enter(conversation);
  if (key === firstKey) return;
  turns.replaceChildren();
  reconnect();
}

const nearTheTop = new IntersectionObserver(
  (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && target.click()),
  { root: scroller, rootMargin: "400px" },
);

async function loadEarlier(backTo) {
  const button = $("#earlier");
  const fresh = await load(`${button.dataset.url}?${new URLSearchParams({ to: backTo })}`);
  const [fromEnd, hadFocus] = [scroller.scrollHeight - scroller.scrollTop, document.activeElement === button];
  const added = [...fresh.querySelectorAll(".turn")].map(remember);
  button.replaceWith(fresh);
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
  if (hadFocus) added.at(-1).focus({ preventScroll: true });
  watchTheTop();
  reconnect();
}

const showEarlier = (backTo = "") => (loading ??= loadEarlier(backTo).finally(() => (loading = null)));

function watchTheTop() {
  nearTheTop.disconnect();
  if ($("#earlier")) nearTheTop.observe($("#earlier"));
}

async function goToLinkedTurn() {
  const id = location.hash.slice(1);
  if (!id.startsWith("task-")) return;
  await loading;
  if (!document.getElementById(id) && $("#earlier")) await showEarlier(id.slice("task-".length));
  const turn = document.getElementById(id);
  (turn?.querySelector(".card.awaiting") ?? turn)?.scrollIntoView();
  turn?.focus({ preventScroll: true });
}

on("click", "#earlier", (button) => attempt(button, showEarlier));
toEnd.addEventListener("click", scrollToEnd);
scroller.addEventListener("scroll", () => (toEnd.hidden = distanceToEnd() < 120), { passive: true });
addEventListener("hashchange", goToLinkedTurn);

shownTurns().forEach(remember);
if (turns.dataset.conversation) {
  scrollToEnd();
  watchTheTop();
  goToLinkedTurn();
}
