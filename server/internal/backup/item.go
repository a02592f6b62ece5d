package backup

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acesup/acesup/server/internal/store"
)

// transient lists what is left out, each with the names under it. Anything else is exported,
// so a new kind of record is backed up without a thought.
var transient = []string{
	"format",
	importKey,
	// Links to another device last ten minutes and work once.
	"link",
	// Prompts for passkeys are as brief, and sign-outs matter only to open sockets.
	"prompts",
	"signouts",
	// These belong to the running processes.
	"nodes",
	"claims",
	// These are rebuilt from the rooms' logs.
	"rooms/due",
	"rooms/public",
	// An import has every reader read all the games again.
	"feed",
	"cursors",
}

func isTransient(name string) bool {
	return slices.ContainsFunc(transient, func(kind string) bool { return name == kind || strings.HasPrefix(name, kind+"/") })
}

const (
	endMark store.Kind = "end"
	// Far above any name that the app makes, and within what each store takes.
	maxNameLength = 1000
)

// item is a record, a log, or some of a ranked set's members.
type item struct {
	Kind  store.Kind      `json:"kind"`
	Name  string          `json:"name,omitzero"`
	Value json.RawMessage `json:"value,omitzero"`
	// Packed takes the place of Value for a record that is not JSON, and is written in base64.
	Packed  []byte           `json:"packed,omitzero"`
	Members map[string]int64 `json:"members,omitzero"`
	Entries []entry          `json:"entries,omitzero"`
}

type entry struct {
	Stamp store.Stamp     `json:"stamp"`
	Prev  store.Stamp     `json:"prev"`
	Data  json.RawMessage `json:"data"`
}

func itemOf(stored store.Item) item {
	it := item{Kind: stored.Kind, Name: stored.Name}
	switch {
	case stored.Kind == store.RankedSet:
		it.Members = map[string]int64{}
		for _, ranked := range stored.Members {
			it.Members[ranked.Member] = ranked.Score
		}
	case stored.Kind == store.Log:
		for _, e := range stored.Entries {
			it.Entries = append(it.Entries, entry{e.Stamp, e.Prev, e.Data})
		}
	case store.IsJSON(stored.Value):
		it.Value = stored.Value
	default:
		it.Packed = stored.Value
	}
	return it
}

// check refuses whatever a store could not take, so that an import never stops halfway over it.
func (it item) check() error {
	if !isName(it.Name) {
		return fmt.Errorf("%.50q is not a name", it.Name)
	}
	switch it.Kind {
	case store.Record:
		if it.Packed != nil {
			_, err := store.Unpack(it.Name, it.Packed)
			return err
		}
		_, err := store.Decode[json.RawMessage](it.Name, it.Value)
		return err
	case store.RankedSet:
		return checkMembers(it.Members)
	case store.Log:
		return checkEntries(it.Name, it.Entries)
	}
	return fmt.Errorf("%.50q is not a kind of item", it.Kind)
}

func isName(name string) bool {
	return name != "" && len(name) <= maxNameLength && !strings.ContainsRune(name, 0)
}

func checkMembers(members map[string]int64) error {
	for member, score := range members {
		if !isName(member) || score < 0 || score >= store.ScoreLimit {
			return fmt.Errorf("%.50q cannot be ranked with a score of %d", member, score)
		}
	}
	return nil
}

func checkEntries(log string, entries []entry) error {
	if len(entries) == 0 {
		return errors.New("the log is empty")
	}
	for i, e := range entries {
		if e.Prev < 0 || e.Stamp <= e.Prev || i > 0 && e.Prev != entries[i-1].Stamp {
			return fmt.Errorf("the log's entry %d is out of order", i+1)
		}
		if _, err := store.Decode[json.RawMessage](log, e.Data); err != nil {
			return err
		}
	}
	return nil
}

// Counts says how much was copied.
type Counts struct{ Records, Members, Logs int }

func (c Counts) total() int { return c.Records + c.Members + c.Logs }

func (c *Counts) add(it item) {
	switch it.Kind {
	case store.Record:
		c.Records++
	case store.RankedSet:
		c.Members += len(it.Members)
	case store.Log:
		c.Logs++
	}
}

func (c Counts) String() string {
	return fmt.Sprintf("%d records, %d list entries and %d logs", c.Records, c.Members, c.Logs)
}
