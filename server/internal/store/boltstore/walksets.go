package boltstore

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore/boltfile"
)

type membership struct {
	set string
	store.Ranked
}

func (m membership) checksum() uint64 { return checksum(orderKey(m.set, m.Member, m.Score)) }

func parseScore(entry boltfile.Entry) (m membership, ok bool) {
	set, member, found := bytes.Cut(entry.Key, []byte{0})
	if !found || len(entry.Value) != numberSize {
		return m, false
	}
	return membership{string(set), store.Ranked{Member: string(member), Score: readNumber(entry.Value)}}, true
}

func parseOrder(entry boltfile.Entry) (m membership, ok bool) {
	set, rest, _ := bytes.Cut(entry.Key, []byte{0})
	if len(rest) < numberSize || !isValue(entry) || len(entry.Value) > 0 {
		return m, false
	}
	return membership{string(set), store.Ranked{Member: string(rest[numberSize:]), Score: readNumber(rest)}}, true
}

func (w *walker) memberships(bucket []byte, parse func(boltfile.Entry) (membership, bool)) iter.Seq[membership] {
	return func(yield func(membership) bool) {
		var m membership
		for range w.entries(bucket, func(entry boltfile.Entry) (ok bool) { m, ok = parse(entry); return ok }) {
			if !yield(m) {
				return
			}
		}
	}
}

func (w *walker) sets() {
	scores, order := w.memberships(scoresBucket, parseScore), w.memberships(orderBucket, parseOrder)
	var difference, untallied uint64
	for m := range scores {
		difference += m.checksum()
		for length := shortestRun; length <= numberSize; length++ {
			untallied += checksum(tallyKey(m.set, m.Score, length))
		}
	}
	for m := range order {
		difference -= m.checksum()
	}
	for tally := range w.entries(talliesBucket, func(entry boltfile.Entry) bool { return len(entry.Value) == numberSize }) {
		untallied -= uint64(readNumber(tally.Value)) * checksum(tally.Key)
	}
	if difference != 0 {
		w.emitSets(slices.Values(w.compareSets(scores, order)))
		return
	}
	if untallied != 0 {
		w.fault(talliesBucket, errors.New("the counts of its ranked sets are wrong"))
	}
	if !w.onlyDamage {
		w.emitSets(scores)
	}
}

// compareSets returns the memberships that can be believed, sorted, and reports the others.
func (w *walker) compareSets(scores, order iter.Seq[membership]) (sound []membership) {
	const inScores, inOrder = 1, 2
	places := map[membership]int{}
	for m := range scores {
		places[m] |= inScores
	}
	for m := range order {
		places[m] |= inOrder
	}
	believed := 0
	if w.outranks(scoresBucket, orderBucket) {
		believed = inScores
	} else if w.outranks(orderBucket, scoresBucket) {
		believed = inOrder
	}
	for _, m := range slices.SortedFunc(maps.Keys(places), func(a, b membership) int {
		return cmp.Or(cmp.Compare(a.set, b.set), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Score, b.Score))
	}) {
		if places[m] == inScores|inOrder || places[m] == believed {
			sound = append(sound, m)
		} else if believed == 0 {
			w.emit(store.Item{Kind: store.RankedSet, Name: m.set, Damage: fmt.Errorf("its two copies disagree over the member %.100q", m.Member)})
		}
	}
	return sound
}

func (w *walker) emitSets(all iter.Seq[membership]) {
	item := store.Item{Kind: store.RankedSet}
	flush := func() {
		if len(item.Members) > 0 {
			w.emit(item)
		}
	}
	for m := range all {
		if m.set != item.Name || len(item.Members) == store.MembersPerItem {
			flush()
			item.Name, item.Members = m.set, nil
		}
		item.Members = append(item.Members, m.Ranked)
	}
	flush()
}
