import { addressOf } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { _ } from "../shared/language.js";
import { becomeSomeone, requestAsShown } from "./acting.js";
import { refresh } from "./refresh.js";
import { say } from "./status.js";

/** The file goes to the server as it is: it knows the encodings, and says what is wrong. */
export function enableOpeningRecords() {
  const input = document.getElementById("record-file");
  if (!(input instanceof HTMLInputElement)) return;
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      await becomeSomeone();
      const game = await requestAsShown("POST", "/games/import", file);
      location.assign(addressOf(`/games/${game.id}`));
    } catch (error) {
      const problem = asProblem(error);
      if (problem.code === "other_player") await refresh();
      const text = _("Cannot open %(file)s: %(cause)s.", {
        file: file.name,
        cause: problem.message.replace(/\.$/, ""),
      });
      say(document.getElementById("record-status"), "danger", text);
      // Emptied, so that choosing the same file again fires `change`.
      input.value = "";
    }
  });
}
