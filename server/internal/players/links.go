package players

import (
	"cmp"
	"context"
	"crypto/rand"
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
	"this link has been used, has expired or was replaced: sign in again, or make a new one from your page on the other device")

// link is kept under the player's ID, so a new one replaces the last and none piles up.
type link struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	// Passkey is that of the proof which the link was made from.
	Passkey string `json:"passkey,omitzero"`
}

func linkKey(id string) string { return "link/" + id }

// useKey holds the press that used the player's link, in the same form as a link. The first write wins.
func useKey(id string) string { return linkKey(id) + "/use" }

func (l link) matches(secret string, now time.Time) bool {
	return l.Hash == hashOf(secret) && !now.After(l.Expires)
}

// NewLink returns a code that signs one more device in as the player.
func (r *Registry) NewLink(ctx context.Context, proof Proof) (code string, err error) {
	code = proof.ID + "-" + strings.ToLower(rand.Text())
	if err := store.Save(ctx, r.store, linkKey(proof.ID), link{hashOf(code), r.store.Now().Add(LinkLifetime), proof.passkey}); err != nil {
		return "", err
	}
	return code, r.store.Delete(ctx, useKey(proof.ID))
}

// LinkOwner returns whose link it is, without using it up. Press is as for UseLink, or empty.
func (r *Registry) LinkOwner(ctx context.Context, code, press string) (Proof, error) {
	code = strings.ToLower(code)
	id, _, _ := strings.Cut(code, "-")
	found, err := store.LoadMany[link](ctx, r.store, []string{linkKey(id), useKey(id)})
	if err != nil {
		return Proof{}, err
	}
	made, use, now := found[0], found[1], r.store.Now()
	if made == nil || !made.matches(code, now) || use != nil && !use.matches(press, now) {
		return Proof{}, errBadLink
	}
	player, err := r.load(ctx, id, errBadLink)
	return Proof{player, made.Passkey}, err
}

// UseLink uses a link up, and returns a new token of its owner. Press is a secret that names one
// page's button: if it is not empty, that button works again for a moment.
func (r *Registry) UseLink(ctx context.Context, code, press string) (token string, err error) {
	press = cmp.Or(press, rand.Text())
	owner, err := r.LinkOwner(ctx, code, press)
	if err != nil {
		return "", err
	}
	first, err := store.SaveFirst(ctx, r.store, useKey(owner.ID), link{Hash: hashOf(press), Expires: r.store.Now().Add(repeatWindow)})
	if err != nil || !first.matches(press, r.store.Now()) {
		return "", cmp.Or(err, error(errBadLink))
	}
	return r.SignIn(ctx, owner)
}
