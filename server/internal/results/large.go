package results

import "github.com/acesup/acesup/server/internal/recent"

const (
	// largeRecord is the size from which decoding costs a millisecond or so.
	largeRecord      = 4 << 10
	largeRecordsKept = 24
)

// decodeShared saves everyone at an event from decoding the same large record. The bytes are still
// read from the store each time, so a record that any node changes or deletes is never served stale.
func decodeShared[T any](kept *recent.Results[T], key string, data []byte, decode func(string, []byte) (T, error)) (T, error) {
	if len(data) < largeRecord {
		return decode(key, data)
	}
	return kept.Get(key+string(data), func() (T, error) { return decode(key, data) })
}

// decodeSharedGame returns a game that must not be changed.
func (a *Archive) decodeSharedGame(key string, data []byte) (*Game, error) {
	return decodeShared(a.largeGames, key, data, decodeGame)
}
