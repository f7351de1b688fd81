// The pages read well without a script. This adds their forms, clocks and live updates.
import { deliverKeptGames, notePlayer, renewPuzzles } from "../offline/from-pages.js";
import { keepBoardOffline } from "../offline/install.js";
import { watchForSecondGames } from "../offline/late-moves.js";
import { countAsTheServerDoes } from "../shared/field-limits.js";
import { enableCopying } from "./copying.js";
import { enableDeviceCodes } from "./device-code.js";
import { enableExport } from "./export.js";
import { enableForms } from "./forms.js";
import { offerToKeep } from "./keeping.js";
import { followContest } from "./live.js";
import { keepTypedName } from "./naming.js";
import { checkProof, noteCommitments } from "./proof.js";
import { enableOpeningRecords } from "./records.js";
import { afterEachRefresh, keepFresh, refresh, shownPlayer } from "./refresh.js";
import { enableRoster } from "./roster.js";
import { enableTournamentForm, showTypedTimes } from "./schedules.js";
import { previewLink } from "./signing-in.js";
import { sayWhatWasLeft } from "./status.js";
import { keepTime, showLocalTimes } from "./times.js";
import { followTournament } from "./tournament.js";
import { keepOpenedChallenges } from "./visits.js";
import { keepWallUp } from "./wall.js";

enableForms();
enableExport();
countAsTheServerDoes();
keepTypedName();
enableCopying();
enableOpeningRecords();
enableTournamentForm();
enableRoster();
keepWallUp();
keepTime();
keepFresh();
sayWhatWasLeft();
previewLink();
keepOpenedChallenges();
offerToKeep();
enableDeviceCodes();
keepBoardOffline();
watchForSecondGames();
notePlayer(shownPlayer())
  .then(deliverKeptGames)
  .then((any) => any && refresh())
  .then(renewPuzzles);
afterEachRefresh(() => notePlayer(shownPlayer()));
for (const enhance of [showLocalTimes, showTypedTimes, noteCommitments, checkProof, followContest, followTournament]) {
  enhance();
  afterEachRefresh(enhance);
}
