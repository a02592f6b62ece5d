package players

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/store"
)

// LinkLifetime is how long a link to another device can be used.
const LinkLifetime = 10 * time.Minute

// repeatWindow is how long a press can be repeated, by a browser that never saw the first answer.
const repeatWindow = time.Minute

var errBadLink = fault.New(fault.NotFound,
	"this link has been used, has expired or was replaced: make a new one from your page on the other device")

// link is kept under the player's ID, so a new one replaces the last and none piles up.
type link struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	// UsedBy is set once the link is used. Only that same press can then use it again.
	UsedBy string `json:"used_by,omitzero"`
}

func linkKey(id string) string { return "link/" + id }

// NewLink returns a code that signs one more device in as the player.
func (r *Registry) NewLink(ctx context.Context, player Player) (code string, err error) {
	code = player.ID + "-" + strings.ToLower(rand.Text())
	return code, store.Save(ctx, r.store, linkKey(player.ID), link{Hash: hashOf(code), Expires: r.store.Now().Add(LinkLifetime)})
}

// LinkOwner returns whose link it is, without using it up. Press is as for UseLink, or empty.
func (r *Registry) LinkOwner(ctx context.Context, code, press string) (Player, error) {
	return r.readLink(ctx, code, press, r.store.Get)
}

// UseLink uses a link up, and returns a new token of its owner. Press is a secret that names one
// page's button: if it is not empty, that button works again for a moment.
func (r *Registry) UseLink(ctx context.Context, code, press string) (token string, err error) {
	// Checked before it is taken, so that a wrong code cannot cancel the right one.
	player, err := r.LinkOwner(ctx, code, press)
	if err == nil {
		_, err = r.readLink(ctx, code, press, r.store.Take)
	}
	if err == nil && press != "" {
		err = store.Save(ctx, r.store, linkKey(player.ID), link{hashOf(strings.ToLower(code)), r.store.Now().Add(repeatWindow), hashOf(press)})
	}
	if err != nil {
		return "", err
	}
	return r.newToken(ctx, player.ID)
}

func (r *Registry) readLink(ctx context.Context, code, press string, read func(context.Context, string) ([]byte, error)) (Player, error) {
	code = strings.ToLower(code)
	id, _, _ := strings.Cut(code, "-")
	data, err := read(ctx, linkKey(id))
	if errors.Is(err, store.ErrNotFound) {
		return Player{}, errBadLink
	} else if err != nil {
		return Player{}, err
	}
	stored, err := store.Decode[link](linkKey(id), data)
	if err != nil {
		return Player{}, err
	}
	if stored.Hash != hashOf(code) || r.store.Now().After(stored.Expires) || stored.UsedBy != "" && stored.UsedBy != hashOf(press) {
		return Player{}, errBadLink
	}
	player, err := store.Load[Player](ctx, r.store, playerKey(id))
	if errors.Is(err, store.ErrNotFound) {
		return player, errBadLink
	}
	return player, err
}
