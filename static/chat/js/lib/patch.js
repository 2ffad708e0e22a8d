// Brings an element up to date and leaves its unchanged children alone, with their focus, sorting and typed text.
const sent = new WeakMap();

export function remember(parent) {
  for (const child of parent.children) sent.set(child, child.outerHTML);
  return parent;
}

export const forget = (child) => sent.delete(child);

export function patch(shown, fresh) {
  const focused = shown.contains(document.activeElement) && document.activeElement;
  const focusedIds = [];
  for (let one = focused; one && one !== shown; one = one.parentElement) focusedIds.push(one.id);
  const opened = [...shown.querySelectorAll("details[id][open]")].map(({ id }) => id);

  const unused = Map.groupBy([...shown.children], (child) => sent.get(child));
  const children = [...remember(fresh).children].map((child) => unused.get(sent.get(child))?.shift() ?? child);
  for (const stale of [...unused.values()].flat()) stale.remove();
  children.forEach((child, place) => child === shown.children[place] || shown.insertBefore(child, shown.children[place]));
  for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);

  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused && focused !== document.activeElement) {
    const heir = focusedIds.map((id) => document.getElementById(id)).find((one) => one?.matches("button, [tabindex]"));
    (heir ?? shown.closest("[tabindex]")).focus({ preventScroll: true });
  }
}
