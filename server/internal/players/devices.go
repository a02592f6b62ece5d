package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	// useInterval is how stale a device's last use may get, so that few requests cost a write.
	useInterval = time.Hour

	// signOutSet holds the IDs of the devices that were lately signed out, by when. It is how
	// every node learns which sockets to close, with one read however many it has.
	signOutSet = "signouts"
	// signOutsKept is how long a node can be cut off from the store and still miss none.
	signOutsKept = 24 * time.Hour
	// signOutOverlap outlasts any request, so a socket that was being opened during a sign-out is closed too.
	signOutOverlap = time.Minute
)

func tokenKey(hash string) string  { return "token/" + hash }
func deviceKey(hash string) string { return "device/" + hash }

// tokenSet holds the hashes of a player's tokens, by when each was made. Format 1 scored them all 0.
func tokenSet(id string) string { return "tokens/" + id }

// Proof is a player whom a visitor has shown themselves to be.
type Proof struct {
	Player
	// passkey is the ID of the one that was used, if any was.
	passkey string
}

// Device is a browser or program that holds one of a player's tokens.
type Device struct {
	ID string `json:"id,omitzero"`
	// Name and LastUsed are empty until the device makes a request.
	Name     string    `json:"name,omitzero"`
	Created  time.Time `json:"created,omitzero"`
	LastUsed time.Time `json:"last_used,omitzero"`
	// Passkey is the ID of the one that it signed in with, if any.
	Passkey string `json:"passkey,omitzero"`

	hash string
}

// DeviceID names the holder of a token without giving the token away.
func DeviceID(token string) string { return shortID(hashOf(token)) }

// shortID is a copy, so that a socket which keeps it does not keep the whole hash.
func shortID(hash string) string { return strings.Clone(hash[:min(len(hash), idLength)]) }

// SignIn returns the only copy of a new token.
func (r *Registry) SignIn(ctx context.Context, proof Proof) (token string, err error) {
	token = rand.Text()
	hash := hashOf(token)
	err = r.store.Rank(ctx, tokenSet(proof.ID), hash, r.store.Now().UnixMilli())
	if err == nil && proof.passkey != "" {
		err = store.Save(ctx, r.store, deviceKey(hash), Device{Passkey: proof.passkey})
	}
	if err != nil {
		return "", err
	}
	return token, store.Save(ctx, r.store, tokenKey(hash), proof.ID)
}

// NoteUse records that a token is in use by a device of that name. It seldom writes.
func (r *Registry) NoteUse(ctx context.Context, token, name string) error {
	hash, now := hashOf(token), r.store.Now()
	device, err := store.Load[Device](ctx, r.store, deviceKey(hash))
	if err := store.UnlessDamaged(store.UnlessMissing(err)); err != nil || now.Sub(device.LastUsed) < useInterval {
		return err
	}
	device.Name, device.LastUsed = name, now
	if err := store.Save(ctx, r.store, deviceKey(hash), device); err != nil {
		return err
	}
	// The device may have been signed out meanwhile, and must leave nothing behind.
	if _, err := r.store.Get(ctx, tokenKey(hash)); err == nil || store.UnlessMissing(err) != nil {
		return err
	}
	return r.store.Delete(ctx, deviceKey(hash))
}

// Devices returns all that are signed in as a player, the latest used first.
func (r *Registry) Devices(ctx context.Context, player string) ([]Device, error) {
	tokens, err := store.All(ctx, r.store, tokenSet(player))
	devices, keys := make([]Device, len(tokens)), make([]string, len(tokens))
	if len(tokens) == 0 {
		return devices, err
	}
	for i, token := range tokens {
		keys[i] = deviceKey(token.Member)
	}
	noted, err := store.LoadMany[Device](ctx, r.store, keys)
	for i, token := range tokens {
		devices[i] = *cmp.Or(noted[i], &Device{})
		devices[i].ID, devices[i].hash = shortID(token.Member), token.Member
		if token.Score > 0 {
			devices[i].Created = time.UnixMilli(token.Score).UTC()
		}
	}
	slices.SortStableFunc(devices, func(a, b Device) int { return b.LastUsed.Compare(a.LastUsed) })
	return devices, err
}

// SignOut ends the tokens of the chosen devices, and has every node close their sockets. It also cancels
// the player's link, which one of them may have made. If it fails it can be run again.
func (r *Registry) SignOut(ctx context.Context, player string, isChosen func(Device) bool) error {
	devices, err := r.Devices(ctx, player)
	if err != nil {
		return err
	}
	for _, device := range devices {
		if !isChosen(device) {
			continue
		}
		if err := r.addBriefly(ctx, signOutSet, device.ID, signOutsKept); err != nil {
			return err
		}
		if err := r.deleteRecords(ctx, linkKey(player), tokenKey(device.hash), deviceKey(device.hash)); err != nil {
			return err
		}
		if err := r.store.Unrank(ctx, tokenSet(player), device.hash); err != nil {
			return err
		}
	}
	return nil
}

// WatchSignOuts returns work for one goroutine to repeat. It calls dismiss with the IDs of the devices
// that any node has lately signed out, if there are any, and may name each several times.
func (r *Registry) WatchSignOuts(dismiss func(devices map[string]bool)) func(context.Context) error {
	readUpTo := r.store.Now()
	return func(ctx context.Context) error {
		now := r.store.Now()
		latest, err := r.store.Range(ctx, signOutSet, readUpTo.Add(-signOutOverlap).UnixMilli(), math.MaxInt32)
		if err != nil {
			return err
		}
		readUpTo = now
		devices := map[string]bool{}
		for _, signOut := range latest {
			devices[signOut.Member] = true
		}
		if len(devices) > 0 {
			dismiss(devices)
		}
		return nil
	}
}
