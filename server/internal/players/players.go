// Package players gives people an identity without an account: a public ID, a name and a secret token.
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

func tokenKey(hash string) string { return "token/" + hash }
func tokenSet(id string) string   { return "tokens/" + id }

// hashOf is all that is stored of a secret, so a copy of the store signs no one in.
// Secrets are 130 random bits, which needs no salt or stretching.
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
	token, err = r.newToken(ctx, player.ID)
	return player, token, err
}

func (r *Registry) newToken(ctx context.Context, id string) (string, error) {
	token := rand.Text()
	if err := r.store.Rank(ctx, tokenSet(id), hashOf(token), 0); err != nil {
		return "", err
	}
	return token, store.Save(ctx, r.store, tokenKey(hashOf(token)), id)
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

// Delete removes a player's name and every way to sign in as them.
func (r *Registry) Delete(ctx context.Context, id string) error {
	for _, key := range []string{linkKey(id), useKey(id), playerKey(id)} {
		if err := r.store.Delete(ctx, key); err != nil {
			return err
		}
	}
	return store.Drain(ctx, r.store, tokenSet(id), func(hash string) error { return r.store.Delete(ctx, tokenKey(hash)) })
}
