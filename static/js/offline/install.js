import { addressOf } from "../shared/addresses.js";

/** Have the service worker keep the board, where there can be one: on HTTPS and localhost. */
export function keepBoardOffline() {
  const install = () => navigator.serviceWorker?.register(addressOf("/service-worker.js")).catch(() => {});
  if (document.readyState === "complete") install();
  else addEventListener("load", install);
}
