import { copyText, shareText } from "../shared/clipboard.js";
import { _ } from "../shared/language.js";
import { CLOSE, ask } from "./dialogs.js";
import { tell } from "./messages.js";

/**
 * Hand text to a phone's share sheet, or copy it, or at least show it.
 * @type {(text: string, copied: string) => Promise<void>}
 */
export async function share(text, copied) {
  if (await shareText(text)) return;
  if (await copyText(text)) tell(copied);
  else ask(_("Copy this"), text, [CLOSE]);
}
