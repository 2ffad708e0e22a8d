import "./cards.js";
import { load } from "./lib/api.js";
import { patch, remember } from "./lib/patch.js";
import { $ } from "./lib/ui.js";

const inbox = remember($("#inbox"));
let loading = Promise.resolve();

document.addEventListener("inbox", () => {
  loading = loading.then(async () => patch(inbox, (await load(location.href)).querySelector("#inbox"))).catch(() => {});
});
