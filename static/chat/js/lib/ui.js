export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (!target) return;
    if (type === "submit") event.preventDefault();
    handle(target, event);
  });
}

export function showProblem(near, message) {
  const place = (near.isConnected && near.closest("[data-problems]")) || $("#composer, main .page");
  const problem = element("p", { className: "notice failed problem", role: "alert" }, message);
  if (place.matches("#composer, #conversations, .page")) place.prepend(problem);
  else place.append(problem);
  problem.scrollIntoView({ block: "nearest" });
}

export function clearProblems() {
  for (const problem of document.querySelectorAll(".problem")) problem.remove();
}

// Does the work once at a time, and shows a failure beside the control. `disabled` would drop the focus.
export async function attempt(control, work) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  clearProblems();
  try {
    await work();
  } catch (error) {
    showProblem(control, error.message);
  } finally {
    control.ariaDisabled = null;
  }
}

export function confirmed({ dataset }) {
  const dialog = $("#confirming");
  dialog.querySelector("h2").textContent = dataset.confirm;
  dialog.querySelector(".muted").textContent = dataset.consequence;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// Opens a dialog with these values, and keeps it open until `submit` has worked.
export function ask(dialog, values, submit) {
  const form = dialog.querySelector("form");
  form.reset();
  clearProblems();
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(form.querySelector(".primary"), async () => {
      await submit(Object.fromEntries(new FormData(form)));
      dialog.close();
    });
  };
  dialog.showModal();
}

export const isTouched = () => matchMedia("(hover: none) and (pointer: coarse)").matches;

export function announce(text) {
  $("#announcer").replaceChildren(element("span", {}, text));
}

// Safari ends an input method's composition before its Enter arrives, and marks that key only by code 229.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
export const isSending = (event) => event.key === "Enter" && !event.shiftKey && !isComposing(event);

on("click", "[popovertarget]", (button) => {
  const { left, top, bottom } = button.getBoundingClientRect();
  const side = top > innerHeight / 2 ? { top: "", bottom: `${innerHeight - top}px` } : { top: `${bottom}px`, bottom: "" };
  Object.assign(button.popoverTargetElement.style, side, { left: `min(${left}px, 100vw - 14rem)` });
});
on("click", "dialog [data-close]", (button) => button.closest("dialog").close());
