//go:build integration

package store_test

import (
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/redisstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func openRedis(t *testing.T, url string) *redisstore.Store {
	t.Helper()
	s, err := redisstore.Open(t.Context(), url, store.RealTime)
	Check(t, err)
	t.Cleanup(func() { Check(t, s.Close()) })
	return s
}

// run sends a command as it would be typed into redis-cli.
func run(t *testing.T, server *Redis, line string) {
	t.Helper()
	var command []any
	for word := range strings.FieldsSeq(line) {
		command = append(command, word)
	}
	server.Do(t, command...)
}

func TestDatabasesDoNotHearEachOther(t *testing.T) {
	t.Parallel()
	server := StartRedis(t)
	stores := []store.Store{openRedis(t, server.URL()), openRedis(t, server.URL()+"/1")}
	for i, listener := range stores {
		log := []string{"first", "second"}[i]
		entries, stop := listener.Subscribe(log)
		Equal(t, receive(t, entries), store.Entry{})
		Must(stores[1-i].Restart(t.Context(), log, 0, []byte("other")))
		// This is how a server of format 1 publishes, from any database.
		server.Do(t, "PUBLISH", "acesup:log:"+log, "1 0 older")
		own := Must(listener.Restart(t.Context(), log, 0, []byte("own")))
		Equal(t, nextEntry(t, entries), own)
		stop()
	}
}

func TestAUserWithoutChannelsIsRefusedWithTheCure(t *testing.T) {
	t.Parallel()
	server := StartRedis(t)
	run(t, server, "ACL SETUSER aces on >hunter2 ~* +@all")
	s := openRedis(t, "redis://aces:hunter2@"+server.Address)
	err := s.CheckForServing(t.Context(), slog.Default())
	if err == nil || !strings.Contains(err.Error(), "may not use the channels") {
		t.Fatalf("got %v", err)
	}
	_, cure, _ := strings.Cut(err.Error(), "Allow that with: ")
	run(t, server, cure)
	Check(t, s.CheckForServing(t.Context(), slog.Default()))
	Check(t, s.Ping(t.Context()))

	run(t, server, "ACL SETUSER aces resetchannels")
	if s.Ping(t.Context()) == nil {
		t.Error("a server that has lost its channels would still be ready")
	}
}

func TestTheRightsInTheManualAreEnoughAndEachMissingOneIsNamed(t *testing.T) {
	t.Parallel()
	rights := regexp.MustCompile("ACL SETUSER acesup on [^`]+").FindString(string(Must(os.ReadFile("../../../docs/redis.md"))))
	server := StartRedis(t)
	url := "redis://acesup:PASSWORD@" + server.Address + "/1"
	run(t, server, rights)
	conform(t, (&RedisGroup{URL: url, Servers: []*Redis{server}}).Emptied)
	Check(t, openRedis(t, url).CheckForServing(t.Context(), slog.Default()))

	for lack, want := range map[string]string{
		"-zadd -xrange": "may not run XRANGE, ZADD on", "-@scripting": "EVAL", "-@pubsub": "SPUBLISH, SSUBSCRIBE", "resetkeys": "GET, SET",
	} {
		run(t, server, "ACL DELUSER acesup")
		run(t, server, rights+" "+lack)
		if err := openRedis(t, url).CheckForServing(t.Context(), slog.Default()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %q", lack, err, want)
		}
	}
	wantAdvice(t, "redis://acesup:hunter2@"+server.Address, "Check the user and password")
}

func TestAnOldRedisIsRefusedByItsVersion(t *testing.T) {
	t.Parallel()
	server := StartRedis(t)
	proxy := StartProxy(t, server.Address)
	version := regexp.MustCompile(`redis_version:\d\.\d`).FindString(server.Do(t, "INFO", "server"))
	proxy.Rewrite(version, "redis_version:6.2")
	wantAdvice(t, "redis://"+proxy.Address, "it is version 6.2")
}

func TestSettingsThatLoseDataAreWarnedOf(t *testing.T) {
	t.Parallel()
	server := StartRedis(t)
	s := openRedis(t, server.URL())
	for _, step := range []struct {
		command []any
		want    []string
	}{
		{[]any{"CONFIG", "SET", "maxmemory-policy", "volatile-lru"}, nil},
		{[]any{"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"}, []string{"from allkeys-lru to noeviction"}},
		{[]any{"CONFIG", "SET", "appendonly", "no"}, []string{"allkeys-lru", "keeps nothing on disk"}},
		{[]any{"CONFIG", "SET", "save", "3600 1"}, []string{"allkeys-lru", "last snapshot"}},
		{[]any{"ACL", "SETUSER", "default", "-config"}, []string{"allkeys-lru", "last snapshot"}},
		{[]any{"ACL", "SETUSER", "default", "-info"}, []string{"does not tell"}},
	} {
		server.Do(t, step.command...)
		var said strings.Builder
		Check(t, s.CheckForServing(t.Context(), slog.New(slog.NewTextHandler(&said, nil))))
		Equal(t, strings.Count(said.String(), "level=WARN"), len(step.want))
		for _, text := range step.want {
			if !strings.Contains(said.String(), text) {
				t.Errorf("after %v: no %q in %s", step.command, text, &said)
			}
		}
	}
}

func TestEachMistakeWithTLSIsNamed(t *testing.T) {
	t.Parallel()
	authority, stranger := NewAuthority(t), NewAuthority(t)
	server, misnamed := StartTLSRedis(t, authority, "127.0.0.1"), StartTLSRedis(t, authority, "redis.example")
	Check(t, openRedis(t, server.URL()).Put(t.Context(), "key", []byte("value")))
	Check(t, openRedis(t, misnamed.URL()+"&skip_verify=true").Ping(t.Context()))

	bare := "rediss://" + server.Address
	trusting := bare + "?tls_ca=" + authority.File
	certFile, keyFile := stranger.Issue(t, "client")
	for url, advice := range map[string]string{
		bare:                                 "as tls_ca=FILE",
		bare + "?" + stranger.RedisOptions:   "as tls_ca=FILE",
		"rediss+cluster://" + server.Address: "as tls_ca=FILE",
		misnamed.URL():                       "by the name in its certificate",
		trusting:                             "asks for a client certificate",
		trusting + "&tls_cert=" + certFile + "&tls_key=" + keyFile: "refused the client certificate",
		trusting + "&tls_cert=" + certFile:                         "tls_cert and tls_key",
		trusting + "&tls_key=" + keyFile:                           "tls_key needs tls_cert",
		trusting + ".missing":                                      "no such file",
		bare + "?tls_ca=" + keyFile:                                "holds no PEM certificate",
		"redis://" + server.Address:                                "begin the URL with rediss",
		"redis://" + server.Address + "?tls_ca=" + authority.File:  "need a URL that begins rediss",
		"rediss://" + StartRedis(t).Address + "?dial_timeout=50ms": "with redis, not rediss",
	} {
		wantAdvice(t, url, advice)
	}
}
