package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Codes are random base32, five bits a character. Their length tells the two kinds apart.
// A room's log is named by its watch code, and a record leads there from the invite.
const (
	inviteLength = 10
	watchLength  = 12
)

// ErrWatchOnly is the answer to a watch code where the invite is needed.
var ErrWatchOnly = fault.New(fault.NotFound, "that code is only for watching: ask the host for the invite")

var (
	// A link has the code after /r/ or, as people retype it, straight after the host.
	codeInLink = regexp.MustCompile(`(?i).*/r/([a-z0-9-]+)|[.:].*/([a-z0-9-]{6,})/?\s*$`)
	// Base32 has no 0, 1 or 8, so those can only be misread letters.
	misreadings = strings.NewReplacer("0", "O", "1", "I", "8", "B", "-", "")
)

// Codes are the two ways into a room. Invite is empty for someone who holds only the watch code.
type Codes struct {
	Invite string `json:"code"`
	Watch  string `json:"watch_code"`
}

func inviteKey(code string) string { return "invite/" + code }

// tidyCode reads a code in any case, with spaces, dashes or a full stop, or from a pasted link.
func tidyCode(typed string) string {
	// This makes full-width letters plain ones.
	typed = norm.NFKC.String(typed)
	if match := codeInLink.FindStringSubmatch(typed); match != nil {
		typed = match[1] + match[2]
	}
	return misreadings.Replace(strings.ToUpper(strings.TrimFunc(strings.Join(strings.Fields(typed), ""), unicode.IsPunct)))
}

// Create stores a new room. Only the lobby calls it.
func (h *Hub) Create(ctx context.Context, state *room.Room) (_ Codes, err error) {
	s, codes := h.services.Store, Codes{Invite: rand.Text()[:inviteLength], Watch: rand.Text()[:watchLength]}
	state.Invite = codes.Invite
	if state.Presenter() != nil {
		// The log must hold the code, so a crash just here leaves it reserved, leading nowhere.
		if state.ShortCode, err = claimShortCode(ctx, s, codes); err != nil {
			return Codes{}, err
		}
	}
	// In this order, whatever a crash leaves behind is visited and expires.
	if err := cluster.Schedule(ctx, s, codes.Watch, state.Now.Add(idleLifetime)); err != nil {
		return Codes{}, err
	}
	if err := replica.Create(ctx, s, codes.Watch, state); err != nil {
		return Codes{}, err
	}
	if err := indexRoom(ctx, s, codes.Watch, state.Known...); err != nil {
		return Codes{}, err
	}
	standing, err := store.SaveFirst(ctx, s, inviteKey(codes.Invite), codes.Watch)
	if err == nil && standing != codes.Watch {
		err = store.ErrConflict
	}
	return codes, err
}

// delete removes a room with whatever is being played in it, and all that leads to it. The log
// goes last, so that this can be run again. The room's next visit takes it off the schedule.
func (r *openRoom) delete(ctx context.Context) (err error) {
	var keys, players []string
	foundBy := ""
	r.replica.Inspect(func(state *room.Room) {
		keys, players, foundBy = []string{inviteKey(state.Invite)}, slices.Clone(state.Known), state.FoundBy
		if state.ShortCode != "" {
			keys = append(keys, shortKey(state.ShortCode))
		}
	})
	if foundBy != "" {
		// Of two rooms that were made for one record, the one that expires first must not take it from the other.
		found, loadErr := store.Load[Codes](ctx, r.Store, foundBy)
		if err = store.UnlessDamaged(store.UnlessMissing(loadErr)); found.Watch == "" || found.Watch == r.id {
			keys = append(keys, foundBy)
		}
	}
	for _, key := range keys {
		if err == nil {
			err = r.Store.Delete(ctx, key)
		}
	}
	for _, player := range players {
		err = cmp.Or(err, r.Store.Unrank(ctx, roomsSet(player), r.id))
	}
	if err != nil {
		return err
	}
	return r.Store.Drop(ctx, replica.LogName(r.id))
}

// Resolve reads either kind of code as a person typed or pasted it. The room may since have expired.
func (h *Hub) Resolve(ctx context.Context, typed string) (Codes, error) {
	switch code := tidyCode(typed); len(code) {
	case watchLength:
		return Codes{Watch: code}, nil
	case inviteLength:
		watch, err := store.Load[string](ctx, h.services.Store, inviteKey(code))
		return Codes{Invite: code, Watch: watch}, replica.OrNoRoom(err)
	}
	return Codes{}, replica.ErrNoRoom
}

// Find is Resolve and then Peek.
func (h *Hub) Find(ctx context.Context, typed string) (codes Codes, state *room.Room, err error) {
	codes, err = h.Resolve(ctx, typed)
	if err == nil {
		state, err = h.Peek(ctx, codes)
	}
	return codes, state, err
}

// Peek returns a copy of a room's state without joining or following it. The copy is only for reading.
func (h *Hub) Peek(ctx context.Context, codes Codes) (state *room.Room, err error) {
	// The log of a full race is too long to fold again for each page that its players open.
	if r := h.ifOpen(codes.Watch); r != nil {
		err = r.replica.CatchUp(ctx)
		r.replica.Inspect(func(open *room.Room) { state = open.Copy() })
	}
	if err != nil {
		return nil, err
	} else if state != nil {
		return state, nil
	}
	return replica.Read(ctx, h.services.Store, codes.Watch)
}
