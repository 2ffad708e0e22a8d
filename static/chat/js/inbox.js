import "./cards.js";
import { load } from "./api.js";
import { patch, remember } from "./patch.js";
import { $ } from "./ui.js";

const inbox = remember($("#inbox"));
let loading = Promise.resolve();

document.addEventListener("inbox", () => {
  loading = loading.then(async () => patch(inbox, (await load(location.href)).querySelector("#inbox"))).catch(() => {});
});
