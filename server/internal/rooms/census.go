package rooms

import (
	"maps"
	"slices"

	"github.com/acesup/acesup/server/internal/metrics"
)

// Census counts what is on this node.
func (h *Hub) Census() metrics.Census {
	census := metrics.Census{StoreIsUp: h.Outage() == nil}
	h.eachViewer(func(v *Viewer) {
		if v.seated {
			census.Players++
		} else {
			census.Spectators++
		}
	})
	census.Rooms = len(h.liveRooms())
	return census
}

func (h *Hub) liveRooms() []*room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.live))
}

// eachViewer calls visit with the viewer's room locked.
func (h *Hub) eachViewer(visit func(*Viewer)) {
	for _, r := range h.liveRooms() {
		r.mu.Lock()
		for viewer := range r.viewers {
			visit(viewer)
		}
		r.mu.Unlock()
	}
}
