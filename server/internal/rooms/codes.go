package rooms

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"strings"
	"unicode"

	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Codes are random base32, five bits a character. Their length tells the two kinds apart.
// A room's log is named by its watch code, and a record leads there from the invite.
const (
	inviteLength = 10
	watchLength  = 12
)

// ErrNoRoom is the answer for a room that never existed or has expired.
var ErrNoRoom = fault.New(fault.NotFound, "there is no room with that code: it may be mistyped, or have expired")

// ErrWatchOnly is the answer to a watch code where the invite is needed.
var ErrWatchOnly = fault.New(fault.NotFound, "that code is only for watching: ask the host for the invite")

var (
	codeInLink = regexp.MustCompile(`(?i).*/r/([a-z0-9-]+)`)
	// Base32 has no 0, 1 or 8, so those can only be misread letters.
	misreadings = strings.NewReplacer("0", "O", "1", "I", "8", "B", "-", "")
)

// Codes are the two ways into a room. Invite is empty for someone who holds only the watch code.
type Codes struct {
	Invite string `json:"code"`
	Watch  string `json:"watch_code"`
}

func inviteKey(code string) string { return "invite/" + code }
func logName(id string) string     { return "room/" + id }

// tidyCode reads a code in any case, with spaces, dashes or a full stop, or from a pasted link.
func tidyCode(typed string) string {
	if match := codeInLink.FindStringSubmatch(typed); match != nil {
		typed = match[1]
	}
	return misreadings.Replace(strings.ToUpper(strings.TrimFunc(strings.Join(strings.Fields(typed), ""), unicode.IsPunct)))
}

// Create opens a new room's log.
func (h *Hub) Create(ctx context.Context, state *race.Room) (Codes, error) {
	codes := Codes{Invite: rand.Text()[:inviteLength], Watch: rand.Text()[:watchLength]}
	state.Invite = codes.Invite
	opening, err := store.Encode(race.Event{Kind: race.Snapshot, Room: state})
	if err != nil {
		return Codes{}, err
	}
	// In this order, whatever a crash leaves behind is found by the sweep and expires.
	if err := h.visitAt(ctx, codes.Watch, state.Now.Add(idleLifetime)); err != nil {
		return Codes{}, err
	}
	if err := h.openLog(ctx, logName(codes.Watch), opening); err != nil {
		return Codes{}, err
	}
	standing, err := store.SaveFirst(ctx, h.store, inviteKey(codes.Invite), codes.Watch)
	if err == nil && standing != codes.Watch {
		err = store.ErrConflict
	}
	return codes, err
}

func (h *Hub) openLog(ctx context.Context, log string, opening []byte) error {
	_, err := h.store.Restart(ctx, log, 0, opening)
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	// A write that was repeated after a lost reply conflicts with itself.
	entries, err := h.store.Read(ctx, log, 0)
	if err == nil && !bytes.Equal(entries[0].Data, opening) {
		return store.ErrConflict
	}
	return err
}

// Delete removes a room with whatever is being played in it. The sweep then takes it off its lists.
func (h *Hub) Delete(ctx context.Context, codes Codes) error {
	if err := h.store.Delete(ctx, inviteKey(codes.Invite)); err != nil {
		return err
	}
	return h.store.Drop(ctx, logName(codes.Watch))
}

// Resolve reads either kind of code as a person typed or pasted it. The room may since have expired.
func (h *Hub) Resolve(ctx context.Context, typed string) (Codes, error) {
	switch code := tidyCode(typed); len(code) {
	case watchLength:
		return Codes{Watch: code}, nil
	case inviteLength:
		watch, err := store.Load[string](ctx, h.store, inviteKey(code))
		return Codes{Invite: code, Watch: watch}, orNoRoom(err)
	}
	return Codes{}, ErrNoRoom
}

// Peek returns a copy of a room's state without joining or following it.
func (h *Hub) Peek(ctx context.Context, codes Codes) (*race.Room, error) {
	entries, err := h.store.Read(ctx, logName(codes.Watch), 0)
	if err != nil {
		return nil, orNoRoom(err)
	}
	return foldLog(entries)
}

func orNoRoom(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrNoRoom
	}
	return err
}
