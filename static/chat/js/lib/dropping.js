// Takes files that are dropped or pasted anywhere on the page.

// `handle` must read the transfer at once, since the browser empties it when the event ends.
export function onTransfer(handle) {
  function drag(event, isOver) {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    document.body.classList.toggle("dragging", isOver);
    return true;
  }
  document.addEventListener("dragover", (event) => drag(event, true));
  document.addEventListener("dragleave", (event) => drag(event, Boolean(event.relatedTarget)));
  document.addEventListener("drop", (event) => drag(event, false) && handle(event.dataTransfer));
  document.addEventListener("paste", (event) => {
    // Word and Excel put a picture of the selection beside its text, and the text is what is meant.
    const { files, types } = event.clipboardData;
    if (!files.length || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    handle(event.clipboardData);
  });
}

// Each file with its path, also those within folders. One that cannot be opened has an `error` instead.
export async function filesIn(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : { file, path: file.name };
  });
  return (await Promise.all(found)).flat();
}

async function walk(entry) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ file: await new Promise((...ends) => entry.file(...ends)), path }];
    const [reader, found] = [entry.createReader(), []];
    // A folder gives its entries a hundred at a time.
    for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
      found.push(...(await Promise.all(batch.map(walk))));
    }
    return found.flat();
  } catch (error) {
    return [{ error, path }];
  }
}
