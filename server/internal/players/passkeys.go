package players

import (
	"context"
	"slices"
	"time"

	"github.com/go-webauthn/webauthn/webauthn"

	"github.com/acesup/acesup/server/internal/store"
)

func passkeyKey(player, passkey string) string { return "passkey/" + player + "/" + passkey }

// passkeySet holds the IDs of a player's passkeys, oldest first. One that is not in it does not work.
func passkeySet(player string) string { return "passkeys/" + player }

func passkeyID(credentialID []byte) string { return shortID(hashOf(string(credentialID))) }

// Passkey is what a player is told of one of theirs.
type Passkey struct {
	ID string `json:"id"`
	// Name is that of the device which it was made on.
	Name     string    `json:"name"`
	Created  time.Time `json:"created"`
	LastUsed time.Time `json:"last_used,omitzero"`
}

// storedPasskey holds only the public key, so a copy of the store signs no one in.
type storedPasskey struct {
	Passkey
	Credential webauthn.Credential `json:"credential"`
}

func (r *Registry) storedPasskeys(ctx context.Context, player string) ([]*storedPasskey, error) {
	listed, err := store.All(ctx, r.store, passkeySet(player))
	if len(listed) == 0 {
		return nil, err
	}
	keys := make([]string, len(listed))
	for i, entry := range listed {
		keys[i] = passkeyKey(player, entry.Member)
	}
	stored, err := store.LoadMany[storedPasskey](ctx, r.store, keys)
	return slices.DeleteFunc(stored, func(passkey *storedPasskey) bool { return passkey == nil }), err
}

// Passkeys returns a player's passkeys, oldest first.
func (r *Registry) Passkeys(ctx context.Context, player string) ([]Passkey, error) {
	stored, err := r.storedPasskeys(ctx, player)
	passkeys := make([]Passkey, len(stored))
	for i, passkey := range stored {
		passkeys[i] = passkey.Passkey
	}
	return passkeys, err
}

// RemovePasskey stops a passkey from working, and signs out the devices that signed in with it, but
// for the one that asks. If it fails it can be run again.
func (r *Registry) RemovePasskey(ctx context.Context, player, passkey, asker string) error {
	if listed, err := store.Holds(ctx, r.store, passkeySet(player), passkey); !listed {
		return err
	}
	if err := r.SignOut(ctx, player, func(device Device) bool { return device.Passkey == passkey && device.ID != asker }); err != nil {
		return err
	}
	// The link may have been made by signing in with it.
	if err := r.deleteRecords(ctx, linkKey(player), passkeyKey(player, passkey)); err != nil {
		return err
	}
	return r.store.Unrank(ctx, passkeySet(player), passkey)
}

// CanReturn reports whether a player has a passkey or a recovery code, and so would outlast their cookies.
func (r *Registry) CanReturn(ctx context.Context, player string) (bool, error) {
	for _, set := range []string{passkeySet(player), recoverySet(player)} {
		if first, err := r.store.Range(ctx, set, 0, 1); err != nil || len(first) > 0 {
			return len(first) > 0, err
		}
	}
	return false, nil
}
