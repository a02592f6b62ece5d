// Carries a prompt from the server to the browser's passkeys, and their answer back.
// The methods that convert these to and from JSON are newer than the supported browsers.

import { sentence } from "../shared/words.js";

/** @type {Record<string, string>} */
const EXPLANATIONS = {
  // Browsers do not say which it was, so that a site cannot learn whether someone has a passkey.
  NotAllowedError: "That was cancelled, or this device has no passkey to offer. Try again, or use a recovery code.",
  InvalidStateError: "This device already has one of your passkeys.",
  NotSupportedError: "This browser cannot use passkeys. Open the site in another, or use a recovery code.",
  SecurityError: "This browser does not allow passkeys at this address. Use a recovery code.",
  Unreachable: "The site cannot be reached. Check your connection, and try again.",
};

/** @param {Error} error that `answerPrompt` threw */
export function explain({ name, message }) {
  return name === "Refusal"
    ? sentence(message)
    : (EXPLANATIONS[name] ?? "The passkey did not work. Try again, or use a recovery code.");
}

/**
 * Makes a passkey if the server's prompt names a user, and otherwise signs in with one.
 * @param {string} path of the prompt
 */
export async function answerPrompt(path) {
  if (!window.PublicKeyCredential) {
    throw new DOMException("", "NotSupportedError");
  }
  const publicKey = await fetchOptions(path);
  publicKey.challenge = bytesOf(publicKey.challenge);
  for (const named of [publicKey.user ?? [], publicKey.excludeCredentials ?? []].flat()) {
    named.id = bytesOf(named.id);
  }
  const asked = publicKey.user ? navigator.credentials.create({ publicKey }) : navigator.credentials.get({ publicKey });
  const { id, type, response } = /** @type {PublicKeyCredential} */ (await asked);
  const parts = /** @type {AuthenticatorAttestationResponse & AuthenticatorAssertionResponse} */ (response);
  return {
    id,
    rawId: id,
    type,
    response: {
      clientDataJSON: textOf(parts.clientDataJSON),
      attestationObject: textOf(parts.attestationObject),
      transports: parts.getTransports?.(),
      authenticatorData: textOf(parts.authenticatorData),
      signature: textOf(parts.signature),
      userHandle: textOf(parts.userHandle),
    },
  };
}

/** @param {string} path */
async function fetchOptions(path) {
  // A proxy's own error page is not JSON.
  const body = await fetch(path, { method: "POST" })
    .then((response) => response.json())
    .catch(() => undefined);
  if (!body?.publicKey) {
    throw new DOMException(body?.message, body?.message ? "Refusal" : "Unreachable");
  }
  return body.publicKey;
}

/** @param {string} text in base64url */
function bytesOf(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}

/** @param {ArrayBuffer | null | undefined} bytes */
function textOf(bytes) {
  const base64 = bytes ? btoa(String.fromCharCode(...new Uint8Array(bytes))) : undefined;
  return base64?.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
