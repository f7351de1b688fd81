// A page acts only as the player whom it shows. Another tab may have made the browser someone else.
import { asProblem, request } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { ensurePlayer } from "../shared/player.js";
import { withKey } from "../shared/repeating.js";
import { shownPlayer } from "./refresh.js";

const asShown = () => ({ "Spider-Player": shownPlayer() || "nobody" });

/** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
export function requestAsShown(method, path, body) {
  const wish = [method, path, body instanceof File ? [body.name, body.size] : body];
  const ends = method === "DELETE" || /\/(delete|close|revoke)$/.test(path);
  return withKey(wish, (key, isRepeat) =>
    request(method, `/api/v1${path}`, { body, key, headers: asShown() }).catch((error) => {
      // It is gone because the first try went through, though its answer was lost.
      if (isRepeat && ends && [401, 404].includes(asProblem(error).status)) return null;
      throw error;
    }),
  );
}

/** On a page that shows nobody, make a guest to act as. */
export async function becomeSomeone() {
  if (!shownPlayer()) byId("page").dataset.player = (await ensurePlayer(asShown())).id;
}
