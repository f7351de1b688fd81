"""Single sign-on by OpenID Connect. A player is an issuer and a subject, never a name or an e-mail address."""
