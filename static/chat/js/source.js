// Opens a cited source beside the chat, at the cited passage.
import { load } from "./api.js";
import { $, attempt, on } from "./ui.js";

const panel = $("#source");
let opener;

function shutOutTheRest() {
  $("#main").inert = $("#sidebar").inert = !panel.hidden && getComputedStyle(panel).position === "fixed";
}

function close() {
  panel.hidden = true;
  shutOutTheRest();
  opener.focus();
}

on("click", "a.citation, a[data-source]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  attempt(link, async () => {
    const source = (await load(link.href)).querySelector(".source");
    if (!panel.contains(link)) opener = link;
    panel.lastElementChild.replaceChildren(source);
    panel.hidden = false;
    shutOutTheRest();
    const cited = source.querySelector(".cited");
    cited?.scrollIntoView();
    (cited ?? source.querySelector(".scroller")).focus({ preventScroll: true });
  });
});

panel.querySelector("[data-close]").addEventListener("click", close);
panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
addEventListener("resize", shutOutTheRest);
