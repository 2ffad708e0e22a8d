document.addEventListener("click", (event) => event.target.closest("[data-print]") && window.print());

// Unfold takes every file input for its own widget, and fails on a plain one.
document.addEventListener("change", (event) => event.target.matches(".console [type=file], [type=file][multiple]") && event.stopPropagation(), true);
