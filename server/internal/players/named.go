package players

import (
	"context"
	"slices"
	"strings"

	"github.com/acesup/acesup/server/internal/store"
)

const namesAtOnce = 1000

// Named returns the players who have a name, in any case, oldest first. It reads every player.
func (r *Registry) Named(ctx context.Context, name string) (named []Player, err error) {
	ids, err := store.RecordsUnder(ctx, r.store, playerKey(""))
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(ids, namesAtOnce) {
		found, err := r.Find(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, player := range found {
			if strings.EqualFold(player.Name, name) {
				named = append(named, player)
			}
		}
	}
	slices.SortFunc(named, func(a, b Player) int { return a.Created.Compare(b.Created) })
	return named, nil
}
