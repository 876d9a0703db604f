// Sets up oidc-provider with one client, and a sign-in page that takes anyone's word for their address.
// provider.py starts it in a folder that holds settings.json.
import { createHash, generateKeyPairSync, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const { port } = parseArgs({ options: { port: { type: "string" } } }).values;
const { installed, client } = JSON.parse(readFileSync("settings.json", "utf8"));
const library = createRequire(`${installed}/`).resolve("oidc-provider");
const { default: Provider, interactionPolicy } = await import(pathToFileURL(library));

const FORM = `<!doctype html><html lang="en"><title>Sign in</title>
<form method="post"><label>Email <input name="email" type="email" required></label> <button>Sign in</button></form>`;
const emails = new Map();

// st.login sends prompt=select_account, which is refused unless the policy knows it.
const policy = interactionPolicy.base();
policy.add(new interactionPolicy.Prompt({ name: "select_account", requestable: true }), 0);

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [client],
  claims: { openid: ["sub"], email: ["email", "email_verified"], profile: ["name"] },
  // Streamlit reads the claims from the ID token, so they must be there and not only at the userinfo endpoint.
  conformIdTokenClaims: false,
  cookies: { keys: [randomUUID()] },
  // The library's own pages load a font from another host.
  features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
  renderError: (context, error) => (context.body = error),
  findAccount: (_, sub) => {
    const email = emails.get(sub);
    return { accountId: sub, claims: () => ({ sub, email, email_verified: true, name: email.split("@")[0] }) };
  },
  interactions: { policy },
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  ttl: { AccessToken: 3600, Grant: 3600, IdToken: 3600, Interaction: 3600, Session: 3600 },
});

provider.use(async (context, next) => {
  if (!context.path.startsWith("/interaction/")) return next();
  const { params } = await provider.interactionDetails(context.req, context.res);
  if (context.method !== "POST") return (context.body = FORM);
  const email = new URLSearchParams(await text(context.req)).get("email");
  const accountId = createHash("sha256").update(email).digest("hex").slice(0, 24);
  emails.set(accountId, email);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { select_account: {}, login: { accountId }, consent: { grantId: await grant.save() } };
  context.status = 303;
  context.redirect(await provider.interactionResult(context.req, context.res, result));
});

createServer(provider.callback()).listen(Number(port), "127.0.0.1");
