// A classic, blocking script: a stored theme must apply before the first paint.
{
  const KEY = "spider.theme";
  const root = document.documentElement;

  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "system";
  } catch {
    root.dataset.theme = "system";
  }

  addEventListener("DOMContentLoaded", () => {
    const choice = document.querySelector("[data-theme-choice]");
    if (!(choice instanceof HTMLSelectElement)) return;
    choice.value = root.dataset.theme ?? "system";
    choice.addEventListener("change", () => {
      root.dataset.theme = choice.value;
      try {
        localStorage.setItem(KEY, choice.value);
      } catch {
        // Without storage the choice lasts for this page.
      }
    });
  });
}
