package groups

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// An ID and a link's code are random base32, five bits a character.
const idLength, linkLength = 12, 16

var (
	errNoGroup = fault.New(fault.NotFound, "there is no group at this address: it may be mistyped, or the group may have been deleted")
	// ErrLinkReplaced is the answer to a link that the owner has replaced.
	ErrLinkReplaced = fault.New(fault.NotFound, "this link no longer works, since the group’s owner replaced it: ask them for the new one")
)

// groupLog is a log of one entry, because a log can be replaced on the condition that no other node has just done so.
func groupLog(id string) string  { return "group/" + id }
func linkKey(code string) string { return "grouplink/" + code }

// Registry is the set of all groups. It is safe for concurrent use, and any number of nodes may share one store.
type Registry struct{ store store.Store }

// New returns the registry kept in a store.
func New(s store.Store) *Registry { return &Registry{s} }

// Create makes a group with its owner as the only member.
func (r *Registry) Create(ctx context.Context, owner string, choices Choices) (*Group, error) {
	name, level, zone, err := choices.parse(Period{Zone: "UTC", Level: room.DefaultLevel})
	if err != nil {
		return nil, err
	}
	now := r.store.Now()
	group := &Group{
		ID: strings.ToLower(rand.Text()[:idLength]), Name: name, Links: []string{rand.Text()[:linkLength]},
		Owner: owner, OwnerSeen: now, Calendar: newCalendar(level, zone, now),
	}
	group.add(owner, now)
	if err := r.list(ctx, owner, group.ID); err != nil {
		return nil, err
	}
	if err := store.Save(ctx, r.store, linkKey(group.Link()), group.ID); err != nil {
		return nil, err
	}
	_, err = r.store.Restart(ctx, groupLog(group.ID), 0, store.Encode(group))
	return group, err
}

// read also finds a group that has lost its last member, and is being deleted.
func (r *Registry) read(ctx context.Context, id string) (*Group, store.Entry, error) {
	entries, err := r.store.Read(ctx, groupLog(id), 0)
	if errors.Is(err, store.ErrNotFound) {
		return nil, store.Entry{}, errNoGroup
	} else if err != nil {
		return nil, store.Entry{}, err
	}
	group, err := store.Decode[Group](groupLog(id), entries[0].Data)
	if err == nil && (len(group.Links) == 0 || len(group.Calendar) == 0) {
		err = &store.Unreadable{Key: groupLog(id), Cause: errors.New("it lacks its link or its calendar")}
	}
	return &group, entries[0], err
}

// Get returns a group by its ID.
func (r *Registry) Get(ctx context.Context, id string) (*Group, error) {
	group, _, err := r.read(ctx, id)
	if err != nil {
		return nil, err
	} else if len(group.Members) == 0 {
		return nil, errNoGroup
	}
	return group, nil
}

// CheckMember is Group.CheckMember for a group that is known by its ID.
func (r *Registry) CheckMember(ctx context.Context, id, player string) error {
	group, err := r.Get(ctx, id)
	if err != nil {
		return err
	}
	return group.CheckMember(player)
}

// Find returns the group that a link's code leads to. The link may have been replaced since: ask HasLink.
func (r *Registry) Find(ctx context.Context, typed string) (*Group, error) {
	code := tidyCode(typed)
	if len(code) != linkLength {
		return nil, errNoGroup
	}
	id, err := store.Load[string](ctx, r.store, linkKey(code))
	if err != nil {
		return nil, cmp.Or(store.UnlessMissing(err), error(errNoGroup))
	}
	return r.Get(ctx, id)
}

// change edits the latest version of a group, and starts again if another change came in between.
// It deletes a group that is left with no members.
func (r *Registry) change(ctx context.Context, id string, edit func(*Group, time.Time) error) (*Group, error) {
	for {
		group, head, err := r.read(ctx, id)
		if err == nil && len(group.Members) > 0 {
			err = edit(group, r.store.Now())
		}
		if err != nil {
			return nil, err
		}
		if edited := store.Encode(group); !bytes.Equal(edited, head.Data) {
			_, err = r.store.Restart(ctx, groupLog(id), head.Stamp, edited)
		}
		if err == nil && len(group.Members) == 0 {
			err = r.erase(ctx, group)
		}
		if !errors.Is(err, store.ErrConflict) {
			return group, err
		}
	}
}

// manage is change for what only the owner may do.
func (r *Registry) manage(ctx context.Context, id, by string, edit func(*Group, time.Time) error) (*Group, error) {
	return r.change(ctx, id, func(group *Group, now time.Time) error {
		if err := group.CheckOwner(by); err != nil {
			return err
		}
		return edit(group, now)
	})
}

// Configure renames a group at once, and changes its level and zone from the next day.
func (r *Registry) Configure(ctx context.Context, id, by string, choices Choices) error {
	_, err := r.manage(ctx, id, by, func(group *Group, now time.Time) error {
		name, level, zone, err := choices.parse(group.Calendar.Latest())
		if err == nil {
			group.Name, group.Calendar = name, group.Calendar.changed(level, zone, now)
		}
		return err
	})
	return err
}

// HandOver makes another member the owner.
func (r *Registry) HandOver(ctx context.Context, id, by, to string) error {
	_, err := r.manage(ctx, id, by, func(group *Group, now time.Time) error {
		if group.Member(to) == nil {
			return fault.New(fault.BadRequest, "the new owner must be a member, and that player is not one now")
		}
		group.Owner, group.OwnerSeen = to, now
		return nil
	})
	return err
}

// ReplaceLink gives a group a new link, by which those who were removed may also come back.
func (r *Registry) ReplaceLink(ctx context.Context, before *Group, by string) (*Group, error) {
	if err := before.CheckOwner(by); err != nil {
		return nil, err
	}
	code := rand.Text()[:linkLength]
	if err := store.Save(ctx, r.store, linkKey(code), before.ID); err != nil {
		return nil, err
	}
	group, err := r.manage(ctx, before.ID, by, func(group *Group, _ time.Time) error {
		group.Links, group.Removed = appendUpTo(maxLinks, group.Links, code), nil
		return nil
	})
	if err == nil && !slices.Contains(group.Links, before.Links[0]) {
		err = r.store.Delete(ctx, linkKey(before.Links[0]))
	}
	return group, err
}

// NoteVisit keeps a group with an owner who comes, and passes on one whose owner has stopped coming.
func (r *Registry) NoteVisit(ctx context.Context, group *Group, player string) (*Group, error) {
	if !group.visitMatters(player, r.store.Now()) {
		return group, nil
	}
	return r.change(ctx, group.ID, func(group *Group, now time.Time) error {
		if group.visitMatters(player, now) {
			group.Owner, group.OwnerSeen = player, now
		}
		return nil
	})
}

// Delete removes a group for everyone. Its members keep their own games.
func (r *Registry) Delete(ctx context.Context, id, by string) error {
	var members []string
	_, err := r.manage(ctx, id, by, func(group *Group, _ time.Time) error {
		members, group.Members = group.MemberIDs(), nil
		return nil
	})
	if err != nil {
		return err
	}
	return concurrently(members, func(member string) error { return r.store.Unrank(ctx, groupsSet(member), id) })
}

// erase removes all that is stored of a group that has no members. The group goes last, so that this can be run again.
func (r *Registry) erase(ctx context.Context, group *Group) error {
	keys := []string{ledgerKey(group.ID)}
	for _, code := range group.Links {
		keys = append(keys, linkKey(code))
	}
	for day := group.Calendar.Today(r.store.Now()); day >= group.Calendar.First(); day-- {
		keys = append(keys, group.Challenge(day).SeedKey())
	}
	results, err := store.All(ctx, r.store, resultsSet(group.ID))
	err = errors.Join(err,
		concurrently(keys, func(key string) error { return r.store.Delete(ctx, key) }),
		concurrently(results, func(result store.Ranked) error { return r.store.Unrank(ctx, resultsSet(group.ID), result.Member) }))
	if err != nil {
		return err
	}
	return r.store.Drop(ctx, groupLog(group.ID))
}

// concurrently lets the store commit many small writes together.
func concurrently[T any](items []T, write func(T) error) error {
	const writesAtOnce = 64
	var writes errgroup.Group
	writes.SetLimit(writesAtOnce)
	for _, item := range items {
		writes.Go(func() error { return write(item) })
	}
	return writes.Wait()
}
