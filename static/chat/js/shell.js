// What every page with a sidebar does.
import "./badge.js";
import "./sidebar.js";
import { $ } from "./lib/ui.js";

const menu = $("#menu");

function showSidebar(isShown) {
  menu.ariaExpanded = isShown;
  (isShown ? $("#sidebar .places a") : menu).focus();
}

const isOpen = () => menu.ariaExpanded === "true";
menu.addEventListener("click", () => showSidebar(!isOpen()));
$("#main").addEventListener("click", ({ target }) => isOpen() && !menu.contains(target) && showSidebar(false));
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && isOpen() && !$(":popover-open, dialog[open]")) showSidebar(false);
});
addEventListener("hashchange", () => (menu.ariaExpanded = false));
