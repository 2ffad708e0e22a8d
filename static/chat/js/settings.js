import { words } from "./lib/api.js";
import { NOTICES } from "./badge.js";
import { $, attempt } from "./lib/ui.js";

const [zones, ownZone, inBrowser] = ["[name=time_zone]", "#own-zone", "#in-browser"].map($);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

ownZone.hidden = zones.value === timeZone || ![...zones.options].some(({ value }) => value === timeZone);
ownZone.querySelector("span").textContent = timeZone;
ownZone.addEventListener("click", () => (zones.value = timeZone));

inBrowser.checked = Boolean(localStorage[NOTICES]);
inBrowser.addEventListener("change", () =>
  attempt(inBrowser, async () => {
    localStorage.removeItem(NOTICES);
    if (!inBrowser.checked) return;
    inBrowser.checked = (await window.Notification?.requestPermission()) === "granted";
    if (!inBrowser.checked) throw new Error(words.noticesBlocked);
    localStorage[NOTICES] = "on";
  }),
);
