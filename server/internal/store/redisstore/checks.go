package redisstore

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// oldestVersion is the first whose SET takes both NX and GET, and that has sharded channels.
const oldestVersion = 7

// trialName stands for any log, record or set. Nothing is stored under it.
const trialName = "trial"

// ErrTooOld means that Redis answers, but is of a version that the store cannot use.
var ErrTooOld = fmt.Errorf("acesup needs Redis %d or later", oldestVersion)

//go:embed rights.lua
var rightsScript string

// readInfo returns the fields of INFO, or none where that is forbidden.
func readInfo(ctx context.Context, master *redis.Client) (map[string]string, error) {
	text, err := master.Info(ctx).Result()
	if _, refused := errors.AsType[redis.Error](err); err != nil && !refused {
		return nil, err
	}
	info := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	return info, nil
}

// checkKind catches an old Redis, and a plain URL that leads to a Sentinel or to one shard. Their own errors explain nothing.
func checkKind(ctx context.Context, master *redis.Client, mode string) error {
	info, err := readInfo(ctx, master)
	if err != nil {
		return err
	}
	for _, other := range []string{sentinelMode, clusterMode} {
		// Valkey has the second name.
		if mode == standaloneMode && (info["redis_mode"] == other || info["server_mode"] == other) {
			return fmt.Errorf("that Redis runs in %s mode, which needs a URL such as %s", other, urlForms[other])
		}
	}
	major, _, _ := strings.Cut(info["redis_version"], ".")
	if number, err := strconv.Atoi(major); err == nil && number < oldestVersion {
		return fmt.Errorf("it is version %s, and %w", info["redis_version"], ErrTooOld)
	}
	return nil
}

// CheckForServing returns an error if the user lacks a right that a server needs, and logs a warning of each
// setting that loses data. It writes nothing. From then on Ping also fails if the right to publish is lost.
func (s *Store) CheckForServing(ctx context.Context, log *slog.Logger) error {
	s.serving.Store(true)
	return s.eachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		info, err := readInfo(ctx, master)
		if err != nil {
			return err
		}
		if err := s.checkRights(ctx, master, info); err != nil {
			return err
		}
		// Hosted services forbid CONFIG, and then the warning is the milder one.
		for _, risk := range risksOf(info, master.ConfigGet(ctx, "save").Val()) {
			if s.client == redis.UniversalClient(master) {
				log.Warn(risk)
			} else {
				log.Warn(risk, "shard", master.Options().Addr)
			}
		}
		return nil
	})
}

func risksOf(info, config map[string]string) (risks []string) {
	if policy := info["maxmemory_policy"]; strings.HasPrefix(policy, "allkeys") {
		risks = append(risks, "Redis will silently delete players and games when it reaches maxmemory: "+
			"change maxmemory-policy from "+policy+" to noeviction")
	}
	switch snapshots, known := config["save"]; {
	case len(info) == 0:
		risks = append(risks, "Redis does not tell this user whether it keeps its data: check that it has appendonly yes and maxmemory-policy noeviction")
	case info["aof_enabled"] != "0":
	case known && snapshots == "":
		risks = append(risks, "Redis keeps nothing on disk, so its restart will lose every player and game: set appendonly yes")
	default:
		risks = append(risks, "Redis has no append-only file, so its crash will lose all since any last snapshot: set appendonly yes")
	}
	return risks
}

// commands holds one of each command that the store sends.
func (s *Store) commands() []string {
	log, record, set, channel := logPrefix+trialName, recordPrefix+trialName, setPrefix+trialName, s.channels.prefix+trialName
	return []string{
		"ping", "time", "scan 0", "multi", "exec", "evalsha 0 1 " + log, "eval 0 1 " + log,
		"xadd " + log + " 1 entry 0", "xrange " + log + " - +", "xrevrange " + log + " + -", "exists " + log, "del " + log,
		"get " + record, "set " + record + " 0 nx get", "del " + record,
		"zadd " + set + " 0 0", "zrem " + set + " 0", "zrange " + set + " 0 0", "zscore " + set + " 0", "zcount " + set + " 0 0",
		"publish " + channel + " 0", "spublish " + channel + " 0", "ssubscribe " + channel, "sunsubscribe", "pubsub shardnumsub",
	}
}

func (s *Store) checkRights(ctx context.Context, master *redis.Client, info map[string]string) error {
	denied, err := master.Eval(ctx, rightsScript, nil, s.commands()).StringSlice()
	switch {
	case errors.Is(err, redis.Nil) && info["redis_version"] == "":
		return fmt.Errorf("it is an old version, and %w", ErrTooOld)
	case redis.IsPermissionError(err):
		denied = []string{"eval", "evalsha"}
	case err != nil:
		// A server that only speaks Redis's protocol may have no way to tell.
		return orElse(err, nil)
	}
	if len(denied) == 0 {
		return nil
	}
	var names []string
	for _, command := range denied {
		if name, _, _ := strings.Cut(command, " "); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	user := cmp.Or(master.Options().Username, "default")
	if slices.Equal(names, []string{"publish", "spublish", "ssubscribe"}) {
		return fmt.Errorf("the user %s may not use the channels that carry every move\nAllow that with: ACL SETUSER %[1]s &acesup:*", user)
	}
	return fmt.Errorf("the user %s may not run %s on the keys and channels that begin acesup:\nGive it the rights listed in docs/redis.md",
		user, strings.ToUpper(strings.Join(names, ", ")))
}
