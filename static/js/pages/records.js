import { addressOf } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { _ } from "../shared/language.js";
import { ensurePlayer } from "../shared/player.js";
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
      const game = await api("POST", "/api/v1/games/import", { body: file });
      location.assign(addressOf(`/games/${game.id}`));
    } catch (error) {
      say(
        document.getElementById("record-status"),
        _("Cannot open %(file)s: %(cause)s.", { file: file.name, cause: asProblem(error).message.replace(/\.$/, "") }),
        "danger",
      );
      // So that choosing the same file, once mended, is a change.
      input.value = "";
    }
  });
}
