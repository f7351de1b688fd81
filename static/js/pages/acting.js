// A page acts only as the player whom it shows. Another tab may have made the browser someone else.
import { request } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { ensurePlayer } from "../shared/player.js";
import { shownPlayer } from "./refresh.js";

const asShown = () => ({ "Spider-Player": shownPlayer() || "nobody" });

/** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
export const requestAsShown = (method, path, body) => request(method, `/api/v1${path}`, { body, headers: asShown() });

/** On a page that shows nobody, make a guest to act as. */
export async function becomeSomeone() {
  if (!shownPlayer()) byId("page").dataset.player = (await ensurePlayer(asShown())).id;
}
