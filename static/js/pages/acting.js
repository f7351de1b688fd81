// A page acts only as the player whom it shows. Another tab may have made the browser someone else.
import { api, asProblem, request } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { ensurePlayer } from "../shared/player.js";
import { withKey } from "../shared/repeating.js";
import { shownPlayer } from "./refresh.js";

const asShown = () => ({ "Spider-Player": shownPlayer() || "nobody" });

/** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
export function requestAsShown(method, path, body) {
  const asked = [method, path, body instanceof File ? [body.name, body.size] : body];
  return withKey(asked, (key, isRepeat) =>
    request(method, `/api/v1${path}`, { body, key, headers: asShown() }).catch(async (error) => {
      if (isRepeat && (await wasEndedBefore(`${method} ${path}`, asProblem(error).status))) return null;
      throw error;
    }),
  );
}

/**
 * Whether a refusal only means that the first try went through, though its answer was lost.
 * @type {(route: string, status: number) => Promise<boolean>}
 */
async function wasEndedBefore(route, status) {
  if (status === 404) return /^DELETE |\/(close|revoke)$/.test(route);
  if (status !== 401 || route !== "POST /me/delete") return status === 401 && route === "DELETE /session";
  return (await api("POST", "/api/v1/players/deleted", { body: { players: [shownPlayer()] } })).deleted.length > 0;
}

/** On a page that shows nobody, make a guest to act as. */
export async function becomeSomeone() {
  if (!shownPlayer()) byId("page").dataset.player = (await ensurePlayer(asShown())).id;
}
