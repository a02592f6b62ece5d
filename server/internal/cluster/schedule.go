package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	// dueSet ranks names by when some node should next visit them.
	dueSet     = "rooms/due"
	visitBatch = 200
)

// Schedule has some node visit a name from a moment on, until it is scheduled anew or unscheduled.
func Schedule(ctx context.Context, sets store.RankedSets, name string, at time.Time) error {
	return sets.Rank(ctx, dueSet, name, at.UnixMilli()+1)
}

// Unschedule ends the visits to a name.
func Unschedule(ctx context.Context, sets store.RankedSets, name string) error {
	return sets.Unrank(ctx, dueSet, name)
}

// VisitDue visits some of the names whose time has come. Other nodes may be visiting the same ones.
func (n *Node) VisitDue(ctx context.Context, visit Visit) error {
	isDue := func(entry store.Ranked) bool { return entry.Score <= n.store.Now().UnixMilli() }
	// At nearly every beat nothing is due, and the first name shows that.
	due, err := n.store.Range(ctx, dueSet, 0, 1)
	if len(due) == 0 || !isDue(due[0]) {
		return err
	}
	due, err = n.store.Range(ctx, dueSet, 0, visitBatch)
	for _, entry := range due {
		if isDue(entry) {
			err = errors.Join(err, visit(ctx, entry.Member))
		}
	}
	return err
}
