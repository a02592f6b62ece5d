package live

import (
	"cmp"
	"context"
	"slices"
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
	// IsStill means that no one has moved in it for a while.
	IsStill bool
	readAt  time.Time
}

// listingCache spares the store: however many people have the list open, each room is read once in half a beat.
type listingCache struct {
	mu     sync.Mutex
	byName map[string]Listing
}

// PublicRaces returns the newest public races, best first: by audience, then by racers.
func (h *Hub) PublicRaces(ctx context.Context) (races []Listing, err error) {
	names, err := h.services.Store.Range(ctx, publicSet, 0, maxListings)
	if err != nil {
		return nil, err
	}
	h.listings.mu.Lock()
	defer h.listings.mu.Unlock()
	fresh := map[string]Listing{}
	for _, name := range names {
		listing := h.listings.byName[name.Member]
		if time.Since(listing.readAt) > h.services.Node.Beat/2 {
			if listing, err = h.readListing(ctx, name.Member); err != nil {
				return nil, err
			}
		}
		fresh[name.Member] = listing
		if listing.Watch != "" {
			races = append(races, listing)
		}
	}
	h.listings.byName = fresh
	slices.SortStableFunc(races, func(a, b Listing) int {
		return cmp.Or(b.Audience-a.Audience, len(b.Players)-len(a.Players))
	})
	return races, nil
}

// readListing leaves Watch empty if the race is over, everyone has left it, or its room cannot be read.
func (h *Hub) readListing(ctx context.Context, name string) (Listing, error) {
	listing, id := Listing{readAt: time.Now()}, roomIn(name)
	state, err := h.Peek(ctx, Codes{Watch: id})
	if err == nil && state.IsLive() && name == alarmName(id, state.Race.Number) {
		listing.Watch, listing.Room = id, protocol.RoomOf(state, h.services.Store.Now())
		listing.IsStill = state.IsStill(h.services.Store.Now())
	}
	return listing, unlessGone(err)
}
