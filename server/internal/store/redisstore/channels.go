package redisstore

import (
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// channels names the two sharded channels of each log. The shared one carries its entries. A node also
// subscribes to one of its own, so that the append script can tell whether anyone else is listening.
// Both hold the log's key in braces, which puts them on its shard.
type channels struct{ prefix, node string }

// channelsOf names the database, because all databases of a Redis share its channels: a copy of a
// room would otherwise take its events for the original's.
func channelsOf(client redis.UniversalClient) channels {
	database := 0
	if single, ok := client.(*redis.Client); ok {
		database = single.Options().DB
	}
	return channels{prefix: fmt.Sprintf("%s%d:", logPrefix, database), node: rand.Text()[:8]}
}

func (c channels) shared(log string) string { return c.prefix + "{" + logPrefix + log + "}" }
func (c channels) own(log string) string    { return c.shared(log) + c.node }

// logOf returns the log whose shared channel is given, and false for any other channel.
func (c channels) logOf(channel string) (string, bool) {
	return strings.CutSuffix(strings.TrimPrefix(channel, c.prefix+"{"+logPrefix), "}")
}
