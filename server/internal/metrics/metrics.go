// Package metrics holds what Prometheus can ask about this process. No label names a player or a room.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// The counters are shared by all the nodes in a process, of which production has one.
var (
	MoveSeconds = prometheus.NewHistogram(prometheus.HistogramOpts{
		Name:    "acesup_move_seconds",
		Help:    "Time from taking up a move to having stored it and queued the news for this node's viewers.",
		Buckets: prometheus.ExponentialBuckets(0.00025, 2, 15),
	})

	RatingCPU = prometheus.NewCounter(prometheus.CounterOpts{
		Name: "acesup_rating_cpu_seconds_total",
		Help: "Processor time spent on working out the accuracy of games, which ratings are made of.",
	})
	RatedGames = prometheus.NewCounter(prometheus.CounterOpts{
		Name: "acesup_rated_games_total",
		Help: "Games that this node has counted toward a rating. A race is one for each person in it.",
	})

	resyncs = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "acesup_resyncs_total",
		Help: "Times that a room's copy on this node had to be mended from its log.",
	}, []string{"cause"})
	Gaps        = resyncs.WithLabelValues("gap")
	Compactions = resyncs.WithLabelValues("compaction")
	Rollbacks   = resyncs.WithLabelValues("rollback")

	storeErrors = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "acesup_store_errors_total",
		Help: "Calls to the store that failed.",
	}, []string{"access"})
	ReadErrors  = storeErrors.WithLabelValues("read")
	WriteErrors = storeErrors.WithLabelValues("write")
)

// Census is a node's state at one moment.
type Census struct {
	Rooms, Players, Spectators int
	StoreIsUp                  bool
}

// Handler serves /metrics, taking a census for each request.
func Handler(take func() Census) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(MoveSeconds, RatingCPU, RatedGames, resyncs, storeErrors, censusTaker(take),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return mux
}

var (
	rooms   = prometheus.NewDesc("acesup_rooms", "Rooms that are open on this node.", nil, nil)
	sockets = prometheus.NewDesc("acesup_sockets", "Sockets that are in a room on this node.", []string{"role"}, nil)
	storeUp = prometheus.NewDesc("acesup_store_up", "0 while this node has lost its store, and otherwise 1.", nil, nil)
)

type censusTaker func() Census

func (take censusTaker) Describe(to chan<- *prometheus.Desc) { prometheus.DescribeByCollect(take, to) }

func (take censusTaker) Collect(to chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value int, labels ...string) {
		to <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
	}
	census := take()
	gauge(rooms, census.Rooms)
	gauge(sockets, census.Players, "player")
	gauge(sockets, census.Spectators, "spectator")
	if census.StoreIsUp {
		gauge(storeUp, 1)
	} else {
		gauge(storeUp, 0)
	}
}
