// A classic, blocking script: a stored theme must apply before the first paint. The language's switch is here
// too, since this is the one script that every page has.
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

  addEventListener("change", async ({ target: choice }) => {
    if (!(choice instanceof HTMLSelectElement) || choice.dataset.languageChoice === undefined) return;
    const { languageChoice: site, failed = "" } = choice.dataset;
    const answer = await fetch(`${site}/language/${choice.value}`, { method: "POST" }).catch(() => {});
    if (!answer?.ok) {
      choice.value = root.lang;
      return alert(failed);
    }
    // So that the pages which are kept for playing offline follow.
    navigator.serviceWorker?.controller?.postMessage("language");
    location.reload();
  });
}
