// Package players gives people an identity without an account: a public ID, a name, a secret token for
// each device, and the ways to sign in on another.
package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/nickname"
	"github.com/acesup/acesup/server/internal/store"
)

const idLength = 16

// ErrUnknown is the answer to a missing or unknown token.
var ErrUnknown = fault.New(fault.Unauthorized,
	"send a known token as \"Authorization: Bearer TOKEN\"; POST /api/v1/players gives one")

// Player is a permanent record.
type Player struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	// Unnamed is true of someone who has only practised, and has yet to choose a name.
	Unnamed bool `json:"unnamed,omitzero"`
	// Avatar is empty until the player chooses one.
	Avatar string `json:"avatar,omitzero"`
}

// ShownAvatar returns the player's avatar, chosen or not. The zero Player is anonymous.
func (p Player) ShownAvatar() string {
	if p.ID == "" {
		return avatar.Anonymous
	}
	return avatar.Of(p.ID, p.Avatar)
}

// Registry is the set of all players.
type Registry struct{ store store.Store }

// New returns the registry kept in a store.
func New(s store.Store) *Registry { return &Registry{s} }

func playerKey(id string) string { return "player/" + id }

// hashOf is all that is stored of a secret, so a copy of the store signs no one in.
// Secrets have at least 100 random bits, which needs no salt or stretching.
func hashOf(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(hash[:])
}

// Create makes a player and returns the only copy of their token. A nil name makes an unnamed guest.
func (r *Registry) Create(ctx context.Context, typedName *string) (player Player, token string, err error) {
	player = Player{ID: strings.ToLower(rand.Text()[:idLength]), Name: "Guest", Created: r.store.Now(), Unnamed: typedName == nil}
	if typedName != nil {
		player.Name, err = nickname.Clean(*typedName)
	}
	if err == nil {
		err = r.Save(ctx, player)
	}
	if err != nil {
		return Player{}, "", err
	}
	token, err = r.SignIn(ctx, Proof{Player: player})
	return player, token, err
}

// Save replaces a player's record.
func (r *Registry) Save(ctx context.Context, player Player) error {
	return store.Save(ctx, r.store, playerKey(player.ID), player)
}

// ByToken returns the player who holds a token, or ErrUnknown.
func (r *Registry) ByToken(ctx context.Context, token string) (player Player, err error) {
	if token == "" {
		return Player{}, ErrUnknown
	}
	id, err := store.Load[string](ctx, r.store, tokenKey(hashOf(token)))
	if err == nil {
		player, err = store.Load[Player](ctx, r.store, playerKey(id))
	}
	if errors.Is(err, store.ErrNotFound) {
		return Player{}, ErrUnknown
	}
	return player, err
}

// Find returns each of the players who still exists, by ID. One whose record is
// damaged still exists, and must not lose their games as if they had deleted them.
func (r *Registry) Find(ctx context.Context, ids []string) (map[string]Player, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = playerKey(id)
	}
	found, err := r.store.GetMany(ctx, keys)
	byID := map[string]Player{}
	for i, data := range found {
		if data != nil {
			player, unreadable := store.Decode[Player](keys[i], data)
			player.ID, player.Name = ids[i], cmp.Or(player.Name, "Unknown")
			byID[player.ID], err = player, cmp.Or(err, store.UnlessDamaged(unreadable))
		}
	}
	return byID, err
}

// load returns the refusal if there is no such player.
func (r *Registry) load(ctx context.Context, id string, refusal error) (Player, error) {
	player, err := store.Load[Player](ctx, r.store, playerKey(id))
	if errors.Is(err, store.ErrNotFound) {
		return Player{}, refusal
	}
	return player, err
}

// Delete removes a player's name and every way to sign in as them. The tokens go last, so that if it
// fails early they can still ask again.
func (r *Registry) Delete(ctx context.Context, id string) error {
	if err := store.Drain(ctx, r.store, recoverySet(id), func(hash string) error { return r.store.Delete(ctx, recoveryKey(hash)) }); err != nil {
		return err
	}
	if err := store.Drain(ctx, r.store, passkeySet(id), func(passkey string) error { return r.store.Delete(ctx, passkeyKey(id, passkey)) }); err != nil {
		return err
	}
	if err := r.deleteRecords(ctx, linkKey(id), useKey(id), playerKey(id)); err != nil {
		return err
	}
	return store.Drain(ctx, r.store, tokenSet(id), func(hash string) error { return r.deleteRecords(ctx, tokenKey(hash), deviceKey(hash)) })
}

func (r *Registry) deleteRecords(ctx context.Context, keys ...string) error {
	for _, key := range keys {
		if err := r.store.Delete(ctx, key); err != nil {
			return err
		}
	}
	return nil
}

// addBriefly puts a member in a set that is scored by time. It also takes out a few that have
// outlived the lifetime, which is enough to keep the set small with no background work.
func (r *Registry) addBriefly(ctx context.Context, set, member string, lifetime time.Duration) error {
	const prunedAtOnce = 4
	now := r.store.Now()
	oldest, err := r.store.Range(ctx, set, 0, prunedAtOnce)
	for _, old := range oldest {
		if err == nil && now.Sub(time.UnixMilli(old.Score)) > lifetime {
			err = r.store.Unrank(ctx, set, old.Member)
		}
	}
	if err != nil {
		return err
	}
	return r.store.Rank(ctx, set, member, now.UnixMilli())
}
