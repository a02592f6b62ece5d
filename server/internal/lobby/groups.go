package lobby

import (
	"context"
	"errors"

	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

func standingRoomKey(group string) string { return "grouproom/" + group }

// StandingRoom returns a group's room for live races, whose state is nil if none is open.
func (l *Lobby) StandingRoom(ctx context.Context, group string) (live.Codes, *room.Room, error) {
	return l.ownRoom(ctx, standingRoomKey(group))
}

// OpenStandingRoom returns a group's room for live races. If one has to be made, mayMakeRoom is asked first.
func (l *Lobby) OpenStandingRoom(ctx context.Context, member players.Player, group *groups.Group, mayMakeRoom func() error) (live.Codes, error) {
	codes, state, err := l.StandingRoom(ctx, group.ID)
	if err != nil || state != nil {
		return codes, err
	}
	if err := mayMakeRoom(); err != nil {
		return codes, err
	}
	state = l.newRoom(room.GroupRoom, member, group.Calendar.On(group.Calendar.Today(l.store.Now())).Level)
	state.Group, state.FoundBy = group.ID, standingRoomKey(group.ID)
	fresh, err := l.hub.Create(ctx, state)
	if err != nil {
		return fresh, err
	}
	if codes.Watch != "" {
		// The record leads to a room that is damaged.
		return fresh, store.Save(ctx, l.store, state.FoundBy, fresh)
	}
	// If another member got there first, no one learns this room's codes and it expires.
	return store.SaveFirst(ctx, l.store, state.FoundBy, fresh)
}

// LeaveGroup takes a player out of a group and its rooms.
func (l *Lobby) LeaveGroup(ctx context.Context, group, player string) error {
	if err := l.groups.Leave(ctx, group, player); err != nil {
		return err
	}
	return l.leaveRooms(ctx, group, player)
}

// RemoveMember is LeaveGroup at the owner's word.
func (l *Lobby) RemoveMember(ctx context.Context, group, by, player string) error {
	if err := l.groups.Remove(ctx, group, by, player); err != nil {
		return err
	}
	return l.leaveRooms(ctx, group, player)
}

// DeleteGroup removes a group for everyone, and empties its rooms.
func (l *Lobby) DeleteGroup(ctx context.Context, group *groups.Group, by string) error {
	if err := l.groups.Delete(ctx, group.ID, by); err != nil {
		return err
	}
	return l.leaveRooms(ctx, group.ID, group.MemberIDs()...)
}

// leaveRooms covers the standing room even for those who have only watched there.
func (l *Lobby) leaveRooms(ctx context.Context, group string, leavers ...string) error {
	codes, standing, err := l.StandingRoom(ctx, group)
	for _, player := range leavers {
		if err == nil && standing != nil && !standing.Knows(player) {
			err = l.hub.Commit(ctx, codes, room.Event{Kind: room.LeftGroup, Player: player})
		}
		if err == nil {
			err = l.hub.LeaveGroup(ctx, group, player)
		}
	}
	return err
}

// GroupFromRoom returns the link code of the group to which a room's players are invited, and makes that group if
// no one has yet. It is named for the day and not for its maker, since a group holds no player's name.
func (l *Lobby) GroupFromRoom(ctx context.Context, codes live.Codes, state *room.Room, maker, zone string) (link string, err error) {
	if err := state.CheckMakingGroup(maker); err != nil {
		return state.GroupLink, room.UnlessNoChange(err)
	}
	name := groups.WeekdayIn(zone, l.store.Now()).String() + " club"
	group, err := l.groups.Create(ctx, maker, groups.Choices{Name: name, Level: state.Next.Level.String(), TimeZone: zone})
	if err != nil {
		return "", err
	}
	err = l.hub.Commit(ctx, codes, room.Event{Kind: room.GroupMade, Player: maker, Target: group.Link()})
	if !errors.Is(err, room.ErrNoChange) {
		return group.Link(), err
	}
	// Someone else pressed the button at the same moment, and one group is enough.
	if state, err = l.hub.Peek(ctx, codes); err != nil || state.GroupLink == group.Link() {
		return group.Link(), err
	}
	return state.GroupLink, l.groups.Delete(ctx, group.ID, maker)
}
