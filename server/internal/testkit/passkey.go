package testkit

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/go-webauthn/webauthn/protocol/webauthncbor"
)

// Passkey is an authenticator with one key, which follows from its player's ID and its label.
type Passkey struct{ Player, Label string }

// The flags of an authenticator's data.
const userPresent, userVerified, hasCredential = 0x01, 0x04, 0x40

func (p Passkey) id() []byte { return []byte(p.Player + "/" + p.Label) }

func (p Passkey) key() ed25519.PrivateKey {
	seed := sha256.Sum256(p.id())
	return ed25519.NewKeyFromSeed(seed[:])
}

func authenticatorData(flags byte) []byte {
	site := sha256.Sum256([]byte("localhost"))
	return append(site[:], flags, 0, 0, 0, 0)
}

// ByName is the same server as localhost, since passkeys are not allowed at an IP address.
func (a API) ByName() API {
	a.URL = strings.Replace(a.URL, "127.0.0.1", "localhost", 1)
	return a
}

// clientData asks for a prompt, and returns what a browser would have the authenticator sign.
func (a API) clientData(t testing.TB, as Player, path, kind string) []byte {
	t.Helper()
	var prompt struct{ PublicKey struct{ Challenge string } }
	a.ByName().Post(t, as, path, "").Want(t, http.StatusOK).Into(t, &prompt)
	return Must(json.Marshal(map[string]string{"type": kind, "challenge": prompt.PublicKey.Challenge, "origin": a.ByName().URL}))
}

func (p Passkey) form(parts map[string][]byte) string {
	encode, response := base64.RawURLEncoding.EncodeToString, map[string]string{}
	for name, part := range parts {
		response[name] = encode(part)
	}
	answer := map[string]any{"id": encode(p.id()), "rawId": encode(p.id()), "type": "public-key", "response": response}
	return "answer=" + url.QueryEscape(string(Must(json.Marshal(answer))))
}

// Offer returns the form that adds the passkey, in answer to a new prompt.
func (p Passkey) Offer(t testing.TB, server API, as Player) string {
	t.Helper()
	const keyType, algorithm, curve, point = 1, 3, -1, -2
	public := Must(webauthncbor.Marshal(map[int]any{keyType: 1, algorithm: -8, curve: 6, point: []byte(p.key().Public().(ed25519.PublicKey))}))
	data := slices.Concat(authenticatorData(userPresent|userVerified|hasCredential), make([]byte, 16), []byte{0, byte(len(p.id()))}, p.id(), public)
	return p.form(map[string][]byte{
		"clientDataJSON":    server.clientData(t, as, "/api/v1/me/passkey-prompt", "webauthn.create"),
		"attestationObject": Must(webauthncbor.Marshal(map[string]any{"fmt": "none", "attStmt": map[string]any{}, "authData": data})),
	})
}

// Sign returns the form that signs in with the passkey, in answer to a new prompt.
func (p Passkey) Sign(t testing.TB, server API) string {
	t.Helper()
	client, data := server.clientData(t, Player{}, "/api/v1/passkey-prompt", "webauthn.get"), authenticatorData(userPresent|userVerified)
	hash := sha256.Sum256(client)
	return p.form(map[string][]byte{
		"clientDataJSON": client, "authenticatorData": data, "userHandle": []byte(p.Player),
		"signature": ed25519.Sign(p.key(), slices.Concat(data, hash[:])),
	})
}

// AddPasskey gives a player a passkey.
func (a API) AddPasskey(t testing.TB, as Player, label string) Passkey {
	t.Helper()
	passkey := Passkey{as.ID, label}
	a.ByName().Submit(t, as, "/me/passkeys", passkey.Offer(t, a, as)).Location(t)
	return passkey
}

// UsePasskey signs in with a passkey, in a browser that may have a player.
func (a API) UsePasskey(t testing.TB, as Player, passkey Passkey) Answer {
	t.Helper()
	return a.ByName().Submit(t, as, "/signin/passkey", passkey.Sign(t, a))
}

// RecoveryCode gives a player a new one.
func (a API) RecoveryCode(t testing.TB, as Player) string {
	t.Helper()
	var made struct {
		Code string `json:"code"`
	}
	a.Post(t, as, "/api/v1/me/recovery", "").Want(t, http.StatusCreated).Into(t, &made)
	return made.Code
}

// Recover sends a recovery code as a program would.
func (a API) Recover(t testing.TB, code string) Answer {
	t.Helper()
	return a.Post(t, Player{}, "/api/v1/recover", string(Must(json.Marshal(map[string]string{"code": code}))))
}

// SignedIn returns the player with the token that the answer's cookie holds.
func (a Answer) SignedIn(t testing.TB, as Player) Player {
	t.Helper()
	cookie, err := http.ParseSetCookie(a.Header.Get("Set-Cookie"))
	if err != nil {
		t.Fatalf("status %d and no cookie: %.3000s", a.Status, a.Body)
	}
	as.Token = cookie.Value
	return as
}
