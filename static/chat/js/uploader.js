// Uploads files and whole folders into a collection, for My knowledge and for admin.
import { post, upload } from "./lib/api.js";
import { filesIn, onTransfer } from "./lib/dropping.js";
import { $, element, on } from "./lib/ui.js";

const AT_ONCE = 4;
const HIDDEN = /(^|\/)(\.|~\$|(__macosx|thumbs\.db|desktop\.ini)(\/|$))/i;
const panel = $("#uploader");
const [bar, status, remarks] = ["progress", "[role=status]", "ul"].map((part) => panel.querySelector(part));
const words = panel.dataset;
const waiting = [];
let counts = { total: 0, done: 0, sent: 0 };
let lanes = [];

export const isWaiting = () => waiting.length > 0;
export const hasRemarks = () => remarks.childElementCount > 0;
const changed = () => panel.dispatchEvent(new Event("uploaded"));

export function remark(...parts) {
  return remarks.appendChild(element("li", {}, ...parts));
}

function showProgress() {
  const { total, done, sent } = counts;
  Object.assign(bar, { max: total, value: done, hidden: done === total || !words.collection });
  const text = !words.collection ? words.chosen : done < total ? words.uploading : words.uploaded;
  status.textContent = text.replace("{sent}", sent).replace("{total}", total);
}

async function send({ file, path, error }) {
  if (error) throw error;
  if (!words.suffixes.split(",").some((suffix) => path.toLowerCase().endsWith(suffix))) throw new Error(words.unread);
  const dated = new Date(file.lastModified || Date.now()).toLocaleDateString("sv");
  const { id, replaced } = await upload("documents/", { file, path, dated, collection: words.collection });
  if (!replaced) return;
  remarks.querySelector(`[data-document="${id}"]`)?.remove();
  const undo = element("button", { type: "button", className: "link text-link" }, words.undo);
  remark(element("strong", {}, path), ` ${words.replaced} `, undo).dataset.document = id;
}

async function work() {
  for (let next; (next = waiting.shift()); ) {
    try {
      await send(next);
      counts.sent++;
      changed();
    } catch (error) {
      remark(element("strong", {}, next.path), `: ${error.message}`);
    }
    counts.done++;
    showProgress();
  }
}

export function uploadTo(collection) {
  words.collection = collection;
  showProgress();
  lanes = Array.from({ length: AT_ONCE }, (_, lane) => Promise.resolve(lanes[lane]).then(work));
  return Promise.all(lanes);
}

function add(files) {
  const shown = files.filter(({ path }) => !HIDDEN.test(path));
  if (counts.done === counts.total) counts = { total: 0, done: 0, sent: 0 };
  counts.total += shown.length;
  for (const file of shown) waiting.push(file);
  if (words.collection) uploadTo(words.collection);
  else showProgress();
}

on("click", "#uploader [data-picker]", (button) => $(`#${button.dataset.picker}`).click());
for (const picker of panel.querySelectorAll("input")) {
  picker.addEventListener("input", () => {
    add([...picker.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
    picker.value = "";
  });
}
onTransfer((transfer) => filesIn(transfer).then(add));
on("click", "#uploader [data-document] button", async (button) => {
  const line = button.closest("li");
  button.remove();
  await post(`documents/${line.dataset.document}/restore/`).then(
    () => line.remove(),
    (error) => line.append(error.message),
  );
  changed();
});
window.addEventListener("beforeunload", (event) => words.collection && counts.done < counts.total && event.preventDefault());
