// A classic, blocking script: a stored theme must apply before the first paint. The language's switch and
// early forms are here too, since this is the one script that every page has from the start.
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

  // On a slow network a form can be sent before the page's modules have come. It waits for them.
  addEventListener("submit", (event) => {
    const form = event.target;
    const isEarly = !event.defaultPrevented && document.readyState !== "complete";
    if (!(isEarly && form instanceof HTMLFormElement && form.dataset.api)) return;
    event.preventDefault();
    addEventListener("DOMContentLoaded", () => form.requestSubmit());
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
