package live

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// A short code is read off a projector. Its alphabet has no two characters that look alike,
// and no vowels, so that it spells no words.
const (
	shortAlphabet = "34679CDFHJKLMNPRTWXY"
	shortLength   = 6
)

// ErrNoEvent does not say whether a short code is unused or its event is closed, which would help a guesser.
var ErrNoEvent = fault.New(fault.NotFound, "no event is open under that code: check it against the big screen")

func shortKey(code string) string { return "short/" + code }

// AsShortCode returns typed text as a short code, if it has the form of one.
func AsShortCode(typed string) (code string, ok bool) {
	code = tidyCode(typed)
	return code, len(code) == shortLength && strings.Trim(code, shortAlphabet) == ""
}

func randomShortCode() string {
	code := ""
	for len(code) < shortLength {
		var random [1]byte
		_, _ = rand.Read(random[:])
		// Passing over the rest keeps all characters equally likely.
		if index := int(random[0] % 32); index < len(shortAlphabet) {
			code += shortAlphabet[index : index+1]
		}
	}
	return code
}

// claimShortCode reserves a code that no other room has. The room keeps it until it expires.
func claimShortCode(ctx context.Context, s store.Store, codes Codes) (string, error) {
	for {
		code := randomShortCode()
		if standing, err := store.SaveFirst(ctx, s, shortKey(code), codes); err != nil || standing == codes {
			return code, err
		}
	}
}

// ShortCode returns the code for an event's big screen, which never changes. It is "" for a room
// that was made without a presenter.
func (h *Hub) ShortCode(ctx context.Context, codes Codes) (string, error) {
	if codes.Invite == "" {
		return "", ErrWatchOnly
	}
	state, err := h.Peek(ctx, codes)
	if err != nil {
		return "", err
	}
	return state.ShortCode, nil
}

// FindEvent returns the codes of the open event that a short code leads to. The caller must limit guessing.
func (h *Hub) FindEvent(ctx context.Context, short string) (Codes, error) {
	codes, err := store.Load[Codes](ctx, h.services.Store, shortKey(short))
	var state *room.Room
	if err == nil {
		state, err = h.Peek(ctx, codes)
	}
	if err = replica.OrNoRoom(err); errors.Is(err, replica.ErrNoRoom) || err == nil && !state.IsOpenEvent(h.services.Store.Now()) {
		return Codes{}, ErrNoEvent
	}
	return codes, err
}
