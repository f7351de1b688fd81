"""Why a single sign-on has failed, as its page says it."""

from spider_daily.messages import Phrase

NOT_SET_UP = Phrase("sso_not_set_up", "This site has no single sign-on.")
PROVIDER_AWAY = Phrase("sso_provider_away", "The sign-on provider does not answer. Try again in a while.")
REFUSED = Phrase("sso_refused", "The sign-in was cancelled, or the sign-on provider did not let you in.")
MISMATCH = Phrase(
    "sso_mismatch",
    "This site and its sign-on provider are not set up for each other. Tell whoever runs this server: its log has"
    " the cause.",
)
NOT_VERIFIED = Phrase(
    "sso_not_verified",
    "The sign-on provider’s answer could not be verified. Its keys may just have changed. If this goes on, tell"
    " whoever runs this server.",
)
EXPIRED = Phrase(
    "sso_expired",
    "This sign-in has run out, has been used already, or was begun in another browser. Begin again.",
)
LINKED_ALREADY = Phrase("sso_linked_already", "One of these two accounts is already linked to another.")
DELETED_LATELY = Phrase(
    "sso_deleted_lately",
    "You deleted your account after playing in a contest that has not ended. Each person has one attempt, so you"
    " can begin anew in %(pause)s.",
)
