// The pages read well without a script. This adds their forms, clocks and live updates.
import { enableCopying } from "./copying.js";
import { enableForms } from "./forms.js";
import { followContest } from "./live.js";
import { checkProof, noteCommitments } from "./proof.js";
import { enableOpeningRecords } from "./records.js";
import { afterEachRefresh, refresh } from "./refresh.js";
import { keepTime, showLocalTimes } from "./times.js";

const WAITING_MS = 1500;

enableForms();
enableCopying();
enableOpeningRecords();
keepTime();
followContest();
for (const enhance of [showLocalTimes, noteCommitments, checkProof]) {
  enhance();
  afterEachRefresh(enhance);
}

// A new server is still proving its dailies.
setInterval(() => document.querySelector("[data-waiting]") && refresh(), WAITING_MS);
// The back button can bring a page back as it was before a game.
addEventListener("pageshow", (event) => event.persisted && refresh());
