package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// These defaults get a node past connections that died without closing: a command is tried
// again on another while its caller still has time, and those that sat idle are not tried at all.
const (
	replyTimeout = 2 * time.Second
	idleLimit    = 5 * time.Second
)

// The modes, as Redis's INFO names them.
const (
	standaloneMode = "standalone"
	sentinelMode   = "sentinel"
	clusterMode    = "cluster"
)

var urlForms = map[string]string{
	standaloneMode: "redis://localhost:6379",
	sentinelMode:   "redis+sentinel://host1:26379?addr=host2:26379&master_name=NAME",
	clusterMode:    "redis+cluster://host1:6379?addr=host2:6379",
}

// A replica that lags looks just like a Redis that lost data.
var errReplicaReads = errors.New("reading from replicas is not supported")

// connect returns a client that Redis has yet to hear from. Errors never hold the URL's password.
func connect(address string) (client redis.UniversalClient, mode string, err error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	transport, mode, _ := strings.Cut(strings.ToLower(scheme), "+")
	plain := transport + "://" + rest
	if _, err := url.Parse(plain); err != nil || rest == "" {
		// The parser's own message quotes the text.
		return nil, "", fmt.Errorf("not a URL such as %s (a password's punctuation must be percent-encoded)", urlForms[standaloneMode])
	}
	switch mode {
	case sentinelMode:
		client, err = sentinelClient(plain)
	case clusterMode:
		client, err = clusterClient(plain)
	case "":
		mode = standaloneMode
		client, err = standaloneClient(plain)
	default:
		return nil, "", fmt.Errorf("the URL can begin redis, redis+sentinel or redis+cluster, but not %.30q", scheme)
	}
	if err != nil {
		return nil, "", fmt.Errorf("not a URL such as %s: %w", urlForms[mode], err)
	}
	return client, mode, nil
}

func standaloneClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(address)
	if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled = true
	setDefaults(&options.DialTimeout, &options.ReadTimeout, &options.ConnMaxIdleTime)
	return redis.NewClient(options), nil
}

func sentinelClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseFailoverURL(address)
	switch {
	case err != nil:
		return nil, err
	case options.MasterName == "":
		return nil, errors.New("master_name is missing")
	case options.ReplicaOnly || options.RouteByLatency || options.RouteRandomly:
		return nil, errReplicaReads
	}
	options.ContextTimeoutEnabled = true
	setDefaults(&options.DialTimeout, &options.ReadTimeout, &options.ConnMaxIdleTime)
	return redis.NewFailoverClient(options), nil
}

func clusterClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseClusterURL(address)
	switch {
	case err != nil:
		return nil, err
	case options.ReadOnly || options.RouteByLatency || options.RouteRandomly:
		return nil, errReplicaReads
	}
	options.ContextTimeoutEnabled = true
	setDefaults(&options.DialTimeout, &options.ReadTimeout, &options.ConnMaxIdleTime)
	return redis.NewClusterClient(options), nil
}

func setDefaults(dial, read, idle *time.Duration) {
	*dial, *read, *idle = cmp.Or(*dial, replyTimeout), cmp.Or(*read, replyTimeout), cmp.Or(*idle, idleLimit)
}

// checkStandalone catches a plain URL that leads to a Sentinel or to one shard, whose own errors explain nothing.
func checkStandalone(ctx context.Context, client redis.UniversalClient) error {
	// INFO may be forbidden, and the check is only a courtesy.
	info := client.Info(ctx, "server").Val()
	for _, mode := range []string{sentinelMode, clusterMode} {
		if strings.Contains(info, "_mode:"+mode) {
			return fmt.Errorf("that Redis runs in %s mode, which needs a URL such as %s", mode, urlForms[mode])
		}
	}
	return nil
}

// eachMaster calls visit, at once, for every server that holds keys.
func (s *Store) eachMaster(ctx context.Context, visit func(context.Context, redis.Cmdable) error) error {
	cluster, ok := s.client.(*redis.ClusterClient)
	if !ok {
		return visit(ctx, s.client)
	}
	return cluster.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error { return visit(ctx, master) })
}
