// Takes files that are picked, dropped or pasted, and shows each as a chip with its progress.
import { upload } from "../lib/api.js";
import { onTransfer } from "../lib/dropping.js";
import { $, clearProblems, showProblem } from "../lib/ui.js";

const AT_ONCE = 3;
const [chips, picker] = ["#attachments", "#picker"].map($);
const lanes = Array(AT_ONCE).fill(Promise.resolve());
let queued = 0;

export function addChip(name, onRemove) {
  const chip = $("#upload").content.firstElementChild.cloneNode(true);
  chip.querySelector("span").textContent = chip.querySelector("progress").ariaLabel = name;
  chip.querySelector("button").onclick = () => {
    chip.remove();
    $("#attach").focus();
    onRemove();
  };
  return chips.appendChild(chip);
}

// Gives the server's reply with the chip, or nothing if it failed or was removed.
export function send(path, fields, onRemove = () => {}) {
  const removal = new AbortController();
  const chip = addChip(fields.file.name, () => {
    removal.abort();
    onRemove();
  });
  const onProgress = (share) => (chip.querySelector("progress").value = share);
  const lane = queued++ % AT_ONCE;
  return (lanes[lane] = lanes[lane]
    .then(async () => ({ chip, reply: await upload(path, fields, { onProgress, signal: removal.signal }) }))
    .catch((error) => {
      chip.remove();
      if (!removal.signal.aborted) showProblem(chips, `${fields.file.name}: ${error.message}`);
    }));
}

export function onFiles(handle) {
  function take(files) {
    clearProblems();
    handle([...files]);
  }
  $("#attach").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = "";
  });
  onTransfer((transfer) => take(transfer.files));
}
