package groups

import (
	"cmp"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
)

const (
	// OwnerAbsence is how long an owner can stay away before the group passes to a member who still comes.
	OwnerAbsence = 60 * 24 * time.Hour
	// ownerSeenEvery keeps the owner's visits from rewriting the group each time.
	ownerSeenEvery = 7 * 24 * time.Hour
)

// CheckJoining returns why a player who holds the link cannot join, or nil. A stranger's ID is empty.
func (g *Group) CheckJoining(player string) error {
	switch {
	case g.Member(player) != nil:
	case slices.Contains(g.Removed, player):
		return fault.New(fault.Forbidden, "the owner removed you from this group, and only a new link from them lets you back in")
	case len(g.Members) >= MaxMembers:
		return fault.New(fault.Full, "this group is full: it can have at most %d members", MaxMembers)
	}
	return nil
}

// CheckOwner returns why a player may not run the group, or nil.
func (g *Group) CheckOwner(player string) error {
	if player != g.Owner {
		return fault.New(fault.Forbidden, "only the group’s owner can do that")
	}
	return nil
}

func (g *Group) add(player string, now time.Time) {
	if g.Member(player) == nil {
		g.Members = append(g.Members, Member{player, now})
		g.Notices = appendUpTo(maxNotices, g.Notices, Notice{player, Joined, now})
	}
}

// drop passes the group to its longest-standing member, if it was the player's.
func (g *Group) drop(player string, how NoticeKind, now time.Time) {
	if g.Member(player) == nil {
		return
	}
	g.Members = slices.DeleteFunc(g.Members, func(member Member) bool { return member.ID == player })
	g.Notices = appendUpTo(maxNotices, g.Notices, Notice{player, how, now})
	if how == Removed {
		g.Removed = appendUpTo(maxRemoved, g.Removed, player)
	}
	if player == g.Owner && len(g.Members) > 0 {
		g.Owner, g.OwnerSeen = g.Members[0].ID, now
	}
}

// visitMatters reports whether a member's visit makes or confirms them as the owner. Only someone who was in the
// group for all of an owner's absence takes over, so that an old link cannot be used to seize a quiet group.
func (g *Group) visitMatters(player string, now time.Time) bool {
	member, absence := g.Member(player), now.Sub(g.OwnerSeen)
	if player == g.Owner {
		return absence > ownerSeenEvery
	}
	return member != nil && absence > OwnerAbsence+ownerSeenEvery && now.Sub(member.Joined) > OwnerAbsence
}

// goneBy returns those who had left or been removed by a moment, and had not come back.
func (g *Group) goneBy(moment time.Time) map[string]bool {
	gone := map[string]bool{}
	for _, notice := range g.Notices {
		if notice.At.Before(moment) {
			gone[notice.Player] = notice.Kind != Joined
		}
	}
	// A merge can leave a member with the notices of an identity that went.
	for _, member := range g.Members {
		gone[member.ID] = gone[member.ID] && !member.Joined.Before(moment)
	}
	return gone
}

// replaceMember gives a member's place to the identity that they are merged into. If that is a member too, the older place stays.
func (g *Group) replaceMember(old, kept string) {
	second := kept
	if first := g.Member(kept); first != nil && !first.Joined.After(g.Member(old).Joined) {
		second = old
	}
	g.Members = slices.DeleteFunc(g.Members, func(member Member) bool { return member.ID == second })
	member := cmp.Or(g.Member(old), g.Member(kept))
	member.ID = kept
	g.Removed = slices.DeleteFunc(g.Removed, func(removed string) bool { return removed == kept })
	g.renameInNotices(old, kept)
	g.Notices = slices.DeleteFunc(g.Notices, func(notice Notice) bool {
		return notice.Player == kept && notice.Kind != Joined && notice.At.After(member.Joined)
	})
	if g.Owner == old {
		g.Owner = kept
	}
}

func (g *Group) renameInNotices(old, id string) {
	for i := range g.Notices {
		if g.Notices[i].Player == old {
			g.Notices[i].Player = id
		}
	}
}

// appendUpTo forgets the oldest item of a list that is full.
func appendUpTo[T any](limit int, list []T, item T) []T {
	return append(list[max(0, len(list)+1-limit):], item)
}
