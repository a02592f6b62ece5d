// Package players gives people an identity without an account: a public ID, a name and a secret token.
package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"time"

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
}

// Registry is the set of all players.
type Registry struct{ store store.Store }

// New returns the registry kept in a store.
func New(s store.Store) *Registry { return &Registry{s} }

func playerKey(id string) string { return "player/" + id }

// tokenKey holds only a hash, so a copy of the store signs no one in. Tokens are
// 130 random bits, which needs no salt or stretching.
func tokenKey(token string) string {
	hash := sha256.Sum256([]byte(token))
	return "token/" + hex.EncodeToString(hash[:])
}

// Create makes a player and returns the only copy of their token.
func (r *Registry) Create(ctx context.Context, typedName string) (player Player, token string, err error) {
	player = Player{ID: strings.ToLower(rand.Text()[:idLength]), Created: r.store.Now()}
	if player, err = r.Rename(ctx, player, typedName); err != nil {
		return Player{}, "", err
	}
	token = rand.Text()
	return player, token, store.Save(ctx, r.store, tokenKey(token), player.ID)
}

// Rename saves a player under a new name. Rooms learn it when the player next connects.
func (r *Registry) Rename(ctx context.Context, player Player, typedName string) (Player, error) {
	name, err := nickname.Clean(typedName)
	if err != nil || name == player.Name {
		return player, err
	}
	player.Name = name
	return player, store.Save(ctx, r.store, playerKey(player.ID), player)
}

// ByToken returns the player who holds a token, or ErrUnknown.
func (r *Registry) ByToken(ctx context.Context, token string) (player Player, err error) {
	if token == "" {
		return Player{}, ErrUnknown
	}
	id, err := store.Load[string](ctx, r.store, tokenKey(token))
	if err == nil {
		player, err = store.Load[Player](ctx, r.store, playerKey(id))
	}
	if errors.Is(err, store.ErrNotFound) {
		return Player{}, ErrUnknown
	}
	return player, err
}
