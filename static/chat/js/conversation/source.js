// Opens a cited source beside the chat, at the cited passage.
import { load } from "../lib/api.js";
import { $, attempt, on } from "../lib/ui.js";

const panel = $("#source");
let opener;

function shutOutTheRest() {
  $("#main").inert = $("#sidebar").inert = !panel.hidden && getComputedStyle(panel).position === "fixed";
}

function hide() {
  if (panel.hidden) return;
  panel.hidden = true;
  shutOutTheRest();
  opener.focus();
}

// Where it covers the chat it looks like a page, so Back closes it.
const close = () => (history.state === "source" ? history.back() : hide());

on("click", "a.citation, a[data-source]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  attempt(link, async () => {
    const source = (await load(link.href)).querySelector(".source");
    if (!panel.contains(link)) opener = link;
    panel.lastElementChild.replaceChildren(source);
    panel.hidden = false;
    shutOutTheRest();
    if ($("#main").inert && history.state !== "source") history.pushState("source", "");
    const cited = source.querySelector(".cited");
    cited?.scrollIntoView();
    (cited ?? source.querySelector(".scroller")).focus({ preventScroll: true });
  });
});

panel.querySelector("[data-close]").addEventListener("click", close);
panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
addEventListener("popstate", hide);
addEventListener("resize", shutOutTheRest);
