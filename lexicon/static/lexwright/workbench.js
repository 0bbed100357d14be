// What every page shares: htmx's token and failures, confirmations, menus, and the key for search.
"use strict";
{
  const csrf = document.currentScript.dataset.csrf;

  const complain = (text) => {
    const notice = Object.assign(document.createElement("div"), { className: "notice error", textContent: text });
    document.getElementById("messages").replaceChildren(notice);
  };

  document.addEventListener("htmx:configRequest", (event) => {
    event.detail.headers["X-CSRFToken"] = csrf;
  });
  document.addEventListener("htmx:sendError", () => complain("The server cannot be reached. Try again in a moment."));
  document.addEventListener("htmx:responseError", (event) => {
    const causes = { 403: "You are not allowed to do that.", 404: "That no longer exists." };
    if (event.detail.xhr.status === 503) return complain("The database is busy or full. Try again in a moment.");
    complain(`${causes[event.detail.xhr.status] ?? "The server failed to do that."} Reload the page.`);
  });

  // On the window, so that it comes after a page's own handlers.
  window.addEventListener("submit", (event) => {
    const form = event.target;
    const question = event.submitter?.dataset.confirm;
    if (event.defaultPrevented) return;
    if (form.ariaBusy || (question && !confirm(question))) event.preventDefault();
    else if (form.method === "post") form.ariaBusy = "true";
  });
  const release = () => document.querySelectorAll("form[aria-busy]").forEach((form) => (form.ariaBusy = null));
  window.addEventListener("pageshow", release);

  // Said before the upload, not minutes into it.
  document.addEventListener("change", ({ target }) => {
    if (!target.dataset.limit) return;
    const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
    target.setCustomValidity(size > target.dataset.limit ? "These files are too large. Gzip them first." : "");
  });

  document.addEventListener("change", ({ target }) => {
    const name = target.dataset.tickAll;
    if (name) for (const box of target.form.querySelectorAll(`[name="${name}"]:enabled`)) box.checked = target.checked;
    // So that a new preview of a replacement still leaves out what was unticked. Other kinds of row have other ids.
    const memory = document.querySelector("[data-skipped]");
    if (!memory) return;
    const skipped = new Set(memory.value.split(","));
    for (const box of document.querySelectorAll('[name="ticked"]:enabled')) skipped[box.checked ? "delete" : "add"](box.value);
    memory.value = [...skipped].filter(Boolean).join(",");
    memory.disabled = memory.form.elements.target.value !== memory.dataset.skipped;
  });

  const closeMenus = (except) => {
    for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(except);
  };
  document.addEventListener("click", ({ target }) => {
    closeMenus(target);
    if (target.matches("[data-dismiss]")) target.closest(".notice").remove();
  });

  document.addEventListener("keydown", (event) => {
    const search = document.getElementById("quick-search");
    if (event.key === "Escape") {
      closeMenus(null);
      // Escape also stops a page from loading.
      release();
      if (event.target === search) search.blur();
    } else if (event.key === "/" && search && !event.target.closest("input, textarea, select, dialog")) {
      event.preventDefault();
      search.focus();
    }
  });
}
