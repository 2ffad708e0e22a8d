// The commands that this person may use. A fetch that failed gives none, and is made again at the next call.
let fetching;

export function loadCommands() {
  fetching ??= fetch("/commands/")
    .then((reply) => reply.json())
    .then(({ commands }) => commands ?? Promise.reject())
    .catch(() => {
      fetching = null;
      return [];
    });
  return fetching;
}
