package groups

import (
	"context"
	"errors"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/store"
)

// longestJoin is how long a player may be listed in a group before the group has them as a member.
const longestJoin = time.Minute

// groupsSet ranks the IDs of a player's groups by when they joined, in Unix milliseconds. It is written
// before the group is, so it may hold too many, and never too few.
func groupsSet(player string) string { return "groups/" + player }

// Of returns a player's groups in the order in which they joined. It leaves out any that is damaged.
func (r *Registry) Of(ctx context.Context, player string) (groups []*Group, err error) {
	listed, err := store.All(ctx, r.store, groupsSet(player))
	for _, entry := range listed {
		group, err := r.Get(ctx, entry.Member)
		switch {
		case err == nil && group.Member(player) != nil:
			groups = append(groups, group)
		case err != nil && !errors.Is(err, errNoGroup):
			err = store.UnlessDamaged(err)
		case r.store.Now().Sub(time.UnixMilli(entry.Score)) > longestJoin:
			err = r.store.Unrank(ctx, groupsSet(player), entry.Member)
		default:
			err = nil
		}
		if err != nil {
			return nil, err
		}
	}
	return groups, err
}

// list counts after it has written, so that joins at the same moment cannot all slip under the limit.
func (r *Registry) list(ctx context.Context, player, id string) error {
	// This clears what a crash left listed.
	if _, err := r.Of(ctx, player); err != nil {
		return err
	}
	if err := r.store.Rank(ctx, groupsSet(player), id, r.store.Now().UnixMilli()); err != nil {
		return err
	}
	counts, err := r.store.CountBelow(ctx, groupsSet(player), store.ScoreLimit)
	if err != nil || counts[0] <= MaxPerPlayer {
		return err
	}
	return errors.Join(r.store.Unrank(ctx, groupsSet(player), id),
		fault.New(fault.Full, "a player can be in at most %d groups: leave one of yours first", MaxPerPlayer))
}

// Join adds a player by the link that the group was found with, and reports whether they are new to it.
func (r *Registry) Join(ctx context.Context, found *Group, player string) (isNew bool, err error) {
	if err := found.CheckJoining(player); err != nil || found.Member(player) != nil {
		return false, err
	}
	if err := r.list(ctx, player, found.ID); err != nil {
		return false, err
	}
	group, err := r.change(ctx, found.ID, func(group *Group, now time.Time) error {
		if group.Link() != found.Link() {
			return ErrLinkReplaced
		}
		err := group.CheckJoining(player)
		isNew = group.Member(player) == nil
		group.add(player, now)
		return err
	})
	if err != nil {
		return false, err
	}
	return isNew, group.CheckMember(player)
}

// Leave takes a player out of a group. The last to leave deletes it.
func (r *Registry) Leave(ctx context.Context, id, player string) error {
	_, err := r.change(ctx, id, func(group *Group, now time.Time) error {
		group.drop(player, Left, now)
		return nil
	})
	if err != nil && !errors.Is(err, errNoGroup) {
		return err
	}
	return r.store.Unrank(ctx, groupsSet(player), id)
}

// Remove takes a member out of a group, and keeps them out until its link is replaced.
func (r *Registry) Remove(ctx context.Context, id, by, player string) error {
	_, err := r.manage(ctx, id, by, func(group *Group, now time.Time) error {
		if player == by {
			return fault.New(fault.BadRequest, "an owner cannot remove themselves: leave the group instead")
		}
		group.drop(player, Removed, now)
		return nil
	})
	if err != nil {
		return err
	}
	return r.store.Unrank(ctx, groupsSet(player), id)
}

// Forget takes a player who is deleting their data out of all their groups. The notices stay without their ID,
// or a rehearsal under a second name could be wiped away.
func (r *Registry) Forget(ctx context.Context, player string) error {
	return r.changeAllOf(ctx, player, func(group *Group, now time.Time) error {
		group.drop(player, Deleted, now)
		group.renameInNotices(player, "")
		return nil
	})
}

// Merge gives the groups of one identity to another, even if that makes more than MaxPerPlayer: a merge loses nothing.
func (r *Registry) Merge(ctx context.Context, old, kept string) error {
	return r.changeAllOf(ctx, old, func(group *Group, now time.Time) error {
		if group.Member(old) == nil {
			return nil
		}
		group.replaceMember(old, kept)
		return r.store.Rank(ctx, groupsSet(kept), group.ID, now.UnixMilli())
	})
}

// changeAllOf empties a player's list of groups. If it fails it can be run again.
func (r *Registry) changeAllOf(ctx context.Context, player string, edit func(*Group, time.Time) error) error {
	return store.Drain(ctx, r.store, groupsSet(player), func(id string) error {
		if _, err := r.change(ctx, id, edit); !errors.Is(err, errNoGroup) {
			return store.UnlessDamaged(err)
		}
		return nil
	})
}
