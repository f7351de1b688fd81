// The pages read well without a script. This adds their forms, clocks and live updates.
import { deliverKeptGames } from "../offline/from-pages.js";
import { keepBoardOffline } from "../offline/install.js";
import { enableCopying } from "./copying.js";
import { enableForms } from "./forms.js";
import { followContest } from "./live.js";
import { checkProof, noteCommitments } from "./proof.js";
import { enableOpeningRecords } from "./records.js";
import { afterEachRefresh, keepFresh, refresh } from "./refresh.js";
import { previewResetLink } from "./signing-in.js";
import { sayWhatWasLeft } from "./status.js";
import { keepTime, showLocalTimes } from "./times.js";
import { keepOpenedChallenges } from "./visits.js";

enableForms();
enableCopying();
enableOpeningRecords();
keepTime();
keepFresh();
sayWhatWasLeft();
previewResetLink();
keepOpenedChallenges();
keepBoardOffline();
deliverKeptGames().then((any) => any && refresh());
for (const enhance of [showLocalTimes, noteCommitments, checkProof, followContest]) {
  enhance();
  afterEachRefresh(enhance);
}
