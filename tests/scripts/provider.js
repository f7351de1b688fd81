// A real OpenID Connect provider for the tests, on the port given. `tests/support/provider.py` starts and steers it.
/* global process */
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import Provider from "oidc-provider";

const port = Number(process.argv[2]);
// The package's own page for signing in loads a font from another site.
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>User <input name="user"></label><button>Continue</button></form>`;

const newKey = () => ({
  ...generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" }),
  kid: randomUUID(),
});

let provider;
/** `people` has the claims of each subject. `answers` has a status and a body, or `hangs`, for misbehaving paths. */
let state = { people: {}, answers: {} };

/** Each has new keys, and remembers no sign-in. */
function newProvider(client) {
  return new Provider(`http://127.0.0.1:${port}`, {
    clients: [{ ...client, id_token_signed_response_alg: "ES256" }],
    jwks: { keys: [newKey()] },
    cookies: { keys: [randomUUID()] },
    pkce: { required: () => true },
    claims: { profile: ["name", "preferred_username"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...state.people[sub], sub }) }),
  });
}

/** Anyone signs in by naming a subject. An empty one is refused. */
async function interact(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method === "GET") return response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
  const accountId = new URLSearchParams(await text(request)).get("user");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

createServer(async (request, response) => {
  if (request.url === "/steer") {
    const { client, ...changes } = await json(request);
    if (client) provider = newProvider(client);
    state = { ...state, ...changes };
    return response.end();
  }
  const answer = state.answers[request.url];
  if (answer?.hangs) return;
  if (answer) return response.writeHead(answer.status).end(JSON.stringify(answer.body));
  return request.url.startsWith("/interaction/") ? interact(request, response) : provider.callback()(request, response);
}).listen(port, "127.0.0.1");
