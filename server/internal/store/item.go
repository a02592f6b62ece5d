package store

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Item is a whole record, a whole log, or some of a ranked set's members.
type Item struct {
	Kind    Kind
	Name    string
	Value   []byte
	Entries []Entry
	Members []Ranked
	// Damage says why the item has no contents. Damage to the store's own structure has no Kind or Name.
	Damage error
}

// IsConfined reports whether an item's damage spoils only itself, so that the rest of the store can be served.
func (it Item) IsConfined() bool { return it.Kind == Record || it.Kind == Log }

// DescribeDamage names the item and says what is wrong with it.
func (it Item) DescribeDamage() string {
	if it.Kind == "" {
		return it.Damage.Error()
	}
	// The damage may be in the name, which must not reach a terminal as it is.
	name := strings.Trim(fmt.Sprintf("%.100q", it.Name), `"`)
	return fmt.Sprintf("the %s %s is damaged: %v", it.Kind, name, it.Damage)
}

// MembersPerItem is the most members that one Item holds.
const MembersPerItem = 1000

// Getter is the one method that it takes to read a record.
type Getter interface {
	// Get returns a record, or ErrNotFound.
	Get(ctx context.Context, key string) ([]byte, error)
}

// Source is a store as a backup reads it.
type Source interface {
	Getter
	// Now reads the store's clock.
	Now() time.Time
	// Walk visits every item, the ranked sets first. It stops at the first error, which damage is not.
	Walk(ctx context.Context, visit func(Item) error) error
}
