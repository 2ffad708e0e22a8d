export const words = JSON.parse(document.querySelector("#words").textContent);

const csrfToken = () => document.querySelector("[name=csrfmiddlewaretoken]").value;

function replyOf(status, text, type) {
  if (status === 401) throw new Error(words.signedOut);
  const reply = type?.includes("json") && text ? JSON.parse(text) : null;
  if (status < 400) return reply;
  const message = reply ? (reply.detail ?? Object.values(reply).flat().join(" ")) : words.failed;
  throw Object.assign(new Error(message), { status, reply });
}

function reach(url, options) {
  return fetch(url, options).catch(() => Promise.reject(new Error(words.unreachable)));
}

export async function request(method, path, body = {}) {
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
  const response = await reach(`/api/v1/${path}`, { method, headers, body: method === "GET" ? null : JSON.stringify(body) });
  return replyOf(response.status, await response.text(), response.headers.get("Content-Type"));
}

export const post = (path, body) => request("POST", path, body);

// `crypto.randomUUID` is missing on plain HTTP.
export const newKey = () =>
  "00000000-0000-0000-0000-000000000000".replaceAll("0", () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16));

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export async function load(url) {
  const response = await reach(url);
  if (response.redirected) throw new Error(words.signedOut);
  if (!response.ok) throw new Error(words.failed);
  return parse(await response.text());
}

// Through XMLHttpRequest, because fetch does not report an upload's progress.
export async function upload(path, fields, { onProgress, signal } = {}) {
  if (fields.file.size > words.largestFile) throw new Error(words.tooLarge);
  if (!fields.file.size) throw new Error(words.emptyFile);
  const [form, sending] = [new FormData(), new XMLHttpRequest()];
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  sending.open("POST", `/api/v1/${path}`);
  sending.setRequestHeader("X-CSRFToken", csrfToken());
  sending.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => sending.abort());
  await new Promise((resolve) => {
    sending.onloadend = resolve;
    sending.send(form);
  });
  if (!sending.status) throw new Error(words.unreachable);
  return replyOf(sending.status, sending.responseText, sending.getResponseHeader("Content-Type"));
}
