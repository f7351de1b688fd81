// `maxlength` counts an emoji, a rare Chinese character or a letter with a separate accent as two characters, and
// the server counts each as one. So a field's limit grows by the difference, just before anything is typed or pasted.

export function countAsTheServerDoes() {
  document.addEventListener("beforeinput", ({ target: field, data }) => {
    if (!(field instanceof HTMLInputElement) || field.maxLength < 0) return;
    const limit = Number((field.dataset.limit ??= String(field.maxLength)));
    const { value, selectionStart, selectionEnd } = field;
    const typed = value.slice(0, selectionStart ?? 0) + (data ?? "") + value.slice(selectionEnd ?? 0);
    field.maxLength = limit + typed.length - [...typed.normalize()].length;
  });
}
