import { api, asProblem, ensurePlayer } from "../shared/api.js";
import { say } from "./forms.js";

/** The file goes to the server as it is: it knows the encodings, and says what is wrong. */
export function enableOpeningRecords() {
  const input = document.getElementById("record-file");
  if (!(input instanceof HTMLInputElement)) return;
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      await ensurePlayer();
      const game = await api("POST", "/games/import", file);
      location.assign(`/games/${game.id}`);
    } catch (error) {
      say(document.getElementById("record-status"), `Cannot open ${file.name}: ${asProblem(error).message}`, "danger");
      // So that choosing the same file, once mended, is a change.
      input.value = "";
    }
  });
}
