export async function post(path, body = {}) {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
  if (!(body instanceof FormData)) [headers["Content-Type"], body] = ["application/json", JSON.stringify(body)];
  const response = await fetch(`/api/v1/${path}`, { method: "POST", headers, body }).catch(() => {
    throw new Error("WorkMate cannot be reached. Try again in a moment.");
  });
  if (response.status === 401) throw new Error("You are signed out. Reload the page to sign in again.");
  const reply = await response.json().catch(() => ({ detail: `WorkMate answered with error ${response.status}.` }));
  if (!response.ok) throw new Error(reply.detail ?? Object.values(reply).flat().join(" "));
  return reply;
}

export function upload(file) {
  const form = new FormData();
  form.append("file", file);
  return post("files/", form);
}
