package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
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

// link is what a URL says of the way to Redis.
type link struct {
	mode string
	// tls is nil for a plain connection.
	tls *tlsLink
}

// connect returns a client that Redis has yet to hear from. Errors never hold the URL's password.
func connect(address string) (client redis.UniversalClient, l link, err error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	transport, mode, _ := strings.Cut(strings.ToLower(scheme), "+")
	plain, err := url.Parse(transport + "://" + rest)
	if err != nil || rest == "" {
		// The parser's own message quotes the text.
		return nil, l, fmt.Errorf("not a URL such as %s (a password's punctuation must be percent-encoded)", urlForms[standaloneMode])
	}
	if l.tls, err = takeTLSOptions(plain); err != nil {
		return nil, l, err
	}
	switch l.mode = mode; mode {
	case sentinelMode:
		client, err = l.sentinelClient(plain.String())
	case clusterMode:
		client, err = l.clusterClient(plain.String())
	case "":
		l.mode = standaloneMode
		client, err = l.standaloneClient(plain.String())
	default:
		return nil, l, fmt.Errorf("the URL can begin redis, redis+sentinel or redis+cluster, but not %.30q", scheme)
	}
	if err != nil {
		return nil, l, fmt.Errorf("not a URL such as %s: %w", urlForms[l.mode], err)
	}
	return client, l, nil
}

func (l link) standaloneClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(address)
	if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled = true
	setDefaults(&options.DialTimeout, &options.ReadTimeout, &options.ConnMaxIdleTime)
	shrinkBuffers(&options.ReadBufferSize, &options.WriteBufferSize, &options.PipelineReadBufferSize, &options.PipelineWriteBufferSize)
	options.Dialer = l.tls.dialer(options.TLSConfig, options.DialTimeout, []string{options.Addr})
	return redis.NewClient(options), nil
}

func (l link) sentinelClient(address string) (redis.UniversalClient, error) {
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
	shrinkBuffers(&options.ReadBufferSize, &options.WriteBufferSize, &options.PipelineReadBufferSize, &options.PipelineWriteBufferSize)
	options.Dialer = l.tls.dialer(options.TLSConfig, options.DialTimeout, options.SentinelAddrs)
	return redis.NewFailoverClient(options), nil
}

func (l link) clusterClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseClusterURL(address)
	switch {
	case err != nil:
		return nil, err
	case options.ReadOnly || options.RouteByLatency || options.RouteRandomly:
		return nil, errReplicaReads
	}
	options.ContextTimeoutEnabled = true
	setDefaults(&options.DialTimeout, &options.ReadTimeout, &options.ConnMaxIdleTime)
	shrinkBuffers(&options.ReadBufferSize, &options.WriteBufferSize, &options.PipelineReadBufferSize, &options.PipelineWriteBufferSize)
	options.Dialer = l.tls.dialer(options.TLSConfig, options.DialTimeout, options.Addrs)
	cluster := redis.NewClusterClient(options)
	cluster.OnNewNode(func(node *redis.Client) { node.AddHook(slotsOnly{}) })
	return cluster, nil
}

func setDefaults(dial, read, idle *time.Duration) {
	*dial, *read, *idle = cmp.Or(*dial, replyTimeout), cmp.Or(*read, replyTimeout), cmp.Or(*idle, idleLimit)
}

// shrinkBuffers suits short commands. The client's own sizes come to 4 MB on a busy node.
func shrinkBuffers(sizes ...*int) {
	for _, size := range sizes {
		*size = cmp.Or(*size, 8<<10)
	}
}

// explain adds the likely cure to a failure to connect.
func (l link) explain(err error) error {
	switch {
	case redis.IsAuthError(err):
		return fmt.Errorf("%w\nCheck the user and password in the URL, as in redis://user:password@host", err)
	case l.tls != nil:
		return l.tls.explain(err)
	case wasHungUpOn(err):
		return fmt.Errorf("%w\nRedis hung up. If it takes only TLS, begin the URL with rediss", err)
	}
	return err
}

func wasHungUpOn(err error) bool {
	failed, _ := errors.AsType[*net.OpError](err)
	return errors.Is(err, io.EOF) || failed != nil && failed.Op != "dial" && !failed.Timeout()
}

// eachMaster calls visit, at once, for every server that holds keys.
func (s *Store) eachMaster(ctx context.Context, visit func(context.Context, *redis.Client) error) error {
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		return cluster.ForEachMaster(ctx, visit)
	}
	single, _ := s.client.(*redis.Client)
	return visit(ctx, single)
}
