package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/protocol"
)

const (
	// publicSet holds the running races of public rooms, newest first, under their alarm names.
	publicSet   = "rooms/public"
	maxListings = 40
)

// Listing is a public race that is on now.
type Listing struct {
	Watch string
	protocol.Room
	readAt time.Time
}

// listingCache spares the store: however many people have the list open, each room is read once in half a beat.
type listingCache struct {
	mu     sync.Mutex
	byName map[string]Listing
}

// Live returns the newest public races, best first: by audience, then by racers.
func (h *Hub) Live(ctx context.Context) ([]Listing, error) {
	h.Settle(ctx)
	names, err := h.store.Range(ctx, publicSet, 0, maxListings)
	if err != nil {
		return nil, err
	}
	h.listings.mu.Lock()
	defer h.listings.mu.Unlock()
	fresh := map[string]Listing{}
	var live []Listing
	for _, name := range names {
		listing := h.listings.byName[name.Member]
		if time.Since(listing.readAt) > h.timing.Beat/2 {
			if listing, err = h.readListing(ctx, name.Member); err != nil && !errors.Is(err, ErrNoRoom) {
				return nil, err
			}
		}
		if fresh[name.Member] = listing; listing.Watch != "" {
			live = append(live, listing)
		}
	}
	h.listings.byName = fresh
	slices.SortStableFunc(live, func(a, b Listing) int {
		return cmp.Or(b.Audience-a.Audience, len(b.Players)-len(a.Players))
	})
	return live, nil
}

// readListing leaves Watch empty if the race is over, or everyone has left it.
func (h *Hub) readListing(ctx context.Context, name string) (Listing, error) {
	listing := Listing{readAt: time.Now()}
	id, _, _ := strings.Cut(name, "/")
	state, err := h.Peek(ctx, Codes{Watch: id})
	if err == nil && state.IsLive() && name == alarmName(id, state.Race.Number) {
		listing.Watch, listing.Room = id, protocol.RoomOf(state, h.Now())
	}
	return listing, err
}
