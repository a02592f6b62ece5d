package players

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	maxPasskeys = 20
	// promptSet holds a hash of each challenge that awaits its answer, by when it was made. So any node
	// can take the answer, and takes it once.
	promptSet      = "prompts"
	promptLifetime = 10 * time.Minute
)

var (
	errNoPasskeysHere  = fault.New(fault.BadRequest, "passkeys need a site with HTTPS and a name of its own, so use a recovery code here")
	errTooManyPasskeys = fault.New(fault.Full, "you can have at most %d passkeys: remove one first", maxPasskeys)
	errStalePrompt     = fault.New(fault.BadRequest, "that request for a passkey has expired or was used: press the button again")
	errBadPasskey      = fault.New(fault.BadRequest, "the passkey’s answer could not be verified: try again, or use a recovery code")
	errUnknownPasskey  = fault.New(fault.Unauthorized, "that passkey does not work here: it was removed, or its player was merged or deleted")
)

// relyingParty returns the library's verifier for a site's origin, if browsers allow passkeys there.
func relyingParty(origin string) (*webauthn.WebAuthn, error) {
	site, err := url.Parse(strings.ToLower(origin))
	if err != nil || site.Hostname() == "" || site.Scheme != "https" && !strings.HasSuffix("."+site.Hostname(), ".localhost") {
		return nil, errNoPasskeysHere
	}
	party, err := webauthn.New(&webauthn.Config{
		RPID: site.Hostname(), RPDisplayName: "Aces Up", RPOrigins: []string{site.String()},
		// Signing in asks for no name, so the authenticator has to remember whose key it is.
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, RequireResidentKey: new(true), UserVerification: protocol.VerificationPreferred,
		},
		// Browsers add extensions of their own accord, and none matters here.
		ExtensionsUnsolicitedOutputPolicy: protocol.UnsolicitedOutputPolicyIgnore,
	})
	if err != nil {
		return nil, errNoPasskeysHere
	}
	return party, nil
}

// AllowsPasskeys reports whether browsers allow passkeys at an origin.
func AllowsPasskeys(origin string) bool {
	_, err := relyingParty(origin)
	return err == nil
}

// keyHolder is a player as the library takes one. Their ID is the user handle, so passkeys need no index.
type keyHolder struct {
	Player
	passkeys []*storedPasskey
}

func (h keyHolder) WebAuthnID() []byte          { return []byte(h.ID) }
func (h keyHolder) WebAuthnName() string        { return h.Name }
func (h keyHolder) WebAuthnDisplayName() string { return h.Name }

func (h keyHolder) WebAuthnCredentials() (credentials []webauthn.Credential) {
	for _, passkey := range h.passkeys {
		credentials = append(credentials, passkey.Credential)
	}
	return credentials
}

// promptOf ties a challenge to the player who is adding a passkey. That is no one when signing in.
func promptOf(challenge, player string) string { return hashOf(challenge + "/" + player) }

func (r *Registry) usePrompt(ctx context.Context, prompt string) error {
	made, err := r.store.Score(ctx, promptSet, prompt)
	if err != nil || r.store.Now().Sub(time.UnixMilli(made)) > promptLifetime {
		return cmp.Or(store.UnlessMissing(err), error(errStalePrompt))
	}
	return r.store.Unrank(ctx, promptSet, prompt)
}

func (r *Registry) holderWithRoom(ctx context.Context, player Player) (keyHolder, error) {
	passkeys, err := r.storedPasskeys(ctx, player.ID)
	if len(passkeys) >= maxPasskeys {
		err = errTooManyPasskeys
	}
	return keyHolder{player, passkeys}, err
}

// PromptToAddPasskey returns the options for navigator.credentials.create.
func (r *Registry) PromptToAddPasskey(ctx context.Context, origin string, player Player) (*protocol.CredentialCreation, error) {
	party, partyErr := relyingParty(origin)
	holder, err := r.holderWithRoom(ctx, player)
	if err := cmp.Or(partyErr, err); err != nil {
		return nil, err
	}
	known := webauthn.Credentials(holder.WebAuthnCredentials()).CredentialDescriptors()
	options, session, err := party.BeginRegistration(holder, webauthn.WithExclusions(known))
	if err != nil {
		return nil, err
	}
	return options, r.addBriefly(ctx, promptSet, promptOf(session.Challenge, player.ID), promptLifetime)
}

// AddPasskey keeps the passkey in a browser's answer to PromptToAddPasskey. The same answer again changes nothing.
func (r *Registry) AddPasskey(ctx context.Context, origin string, player Player, name string, answer []byte) error {
	party, err := relyingParty(origin)
	if err != nil {
		return err
	}
	parsed, err := protocol.ParseCredentialCreationResponseBytes(answer)
	if err != nil {
		return errBadPasskey
	}
	challenge := parsed.Response.CollectedClientData.Challenge
	session := webauthn.SessionData{Challenge: challenge, UserID: []byte(player.ID), CredParams: webauthn.CredentialParametersDefault()}
	credential, err := party.CreateCredential(keyHolder{Player: player}, session, parsed)
	if err != nil {
		return errBadPasskey
	}
	id, now := passkeyID(credential.ID), r.store.Now()
	holder, err := r.holderWithRoom(ctx, player)
	if slices.ContainsFunc(holder.passkeys, func(known *storedPasskey) bool { return known.ID == id }) {
		return nil
	}
	if err == nil {
		err = r.usePrompt(ctx, promptOf(challenge, player.ID))
	}
	if err == nil {
		err = r.store.Rank(ctx, passkeySet(player.ID), id, now.UnixMilli())
	}
	if err != nil {
		return err
	}
	return store.Save(ctx, r.store, passkeyKey(player.ID, id), storedPasskey{Passkey{ID: id, Name: name, Created: now}, *credential})
}

// PromptToSignIn returns the options for navigator.credentials.get.
func (r *Registry) PromptToSignIn(ctx context.Context, origin string) (*protocol.CredentialAssertion, error) {
	party, err := relyingParty(origin)
	if err != nil {
		return nil, err
	}
	options, session, err := party.BeginDiscoverableLogin()
	if err != nil {
		return nil, err
	}
	return options, r.addBriefly(ctx, promptSet, promptOf(session.Challenge, ""), promptLifetime)
}

// ByPasskey returns whose passkey gave a browser's answer to PromptToSignIn.
func (r *Registry) ByPasskey(ctx context.Context, origin string, answer []byte) (Proof, error) {
	party, err := relyingParty(origin)
	if err != nil {
		return Proof{}, err
	}
	parsed, err := protocol.ParseCredentialRequestResponseBytes(answer)
	if err != nil {
		return Proof{}, errBadPasskey
	}
	player, err := r.load(ctx, string(parsed.Response.UserHandle), errUnknownPasskey)
	if err != nil {
		return Proof{}, err
	}
	passkeys, err := r.storedPasskeys(ctx, player.ID)
	index := slices.IndexFunc(passkeys, func(known *storedPasskey) bool { return known.ID == passkeyID(parsed.RawID) })
	if err != nil || index < 0 {
		return Proof{}, cmp.Or(err, error(errUnknownPasskey))
	}
	challenge := parsed.Response.CollectedClientData.Challenge
	credential, err := party.ValidateLogin(keyHolder{player, passkeys}, webauthn.SessionData{Challenge: challenge, UserID: []byte(player.ID)}, parsed)
	if err != nil {
		return Proof{}, errBadPasskey
	}
	if err := r.usePrompt(ctx, promptOf(challenge, "")); err != nil {
		return Proof{}, err
	}
	used := passkeys[index]
	used.Credential, used.LastUsed = *credential, r.store.Now()
	return Proof{player, used.ID}, store.Save(ctx, r.store, passkeyKey(player.ID, used.ID), used)
}
