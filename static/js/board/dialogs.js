import { byId, element } from "../shared/dom.js";

/** @typedef {{label: string, style?: "primary" | "danger", act?: () => unknown, href?: string}} Choice */

const question = byId("question", HTMLDialogElement);

/** @param {string} id */
export function showDialog(id) {
  closeDialogs();
  byId(id, HTMLDialogElement).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Put a question with its answers. The first answer has the focus, so it should be the harmless one.
 * @param {string} title
 * @param {string} text
 * @param {Choice[]} choices
 * @returns {() => boolean} whether this question is still the one on show
 */
export function ask(title, text, choices) {
  const heading = document.createTextNode(title);
  byId("question-title").replaceChildren(heading);
  byId("question-text").textContent = text;
  byId("question-choices").replaceChildren(
    ...choices.map(({ label, style = "", act, href }) => {
      if (href) return element("a", { class: `button ${style}`, href }, label);
      const button = element("button", { class: `button ${style}`, type: "button" }, label);
      button.addEventListener("click", () => {
        question.close();
        act?.();
      });
      return button;
    }),
  );
  showDialog("question");
  return () => question.open && heading.isConnected;
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const onBackdrop = target === dialog && (x < left || x > right || y < top || y > bottom);
    if (onBackdrop || (target instanceof Element && target.closest(".close"))) dialog.close();
  });
}
