package race

import "time"

// Crowd is one node's spectators, and when it last counted them.
type Crowd struct {
	Size      int       `json:"size"`
	CountedAt time.Time `json:"counted_at"`
}

// Audience is the number of spectators on all nodes.
func (r *Room) Audience() (total int) {
	for _, crowd := range r.Crowds {
		total += crowd.Size
	}
	return total
}

func (r *Room) watch(event Event) (func(), error) {
	if r.Crowds[event.Node].Size == event.N {
		return nil, ErrNoChange
	}
	return func() {
		if r.Crowds == nil {
			r.Crowds = map[string]Crowd{}
		}
		if r.Crowds[event.Node] = (Crowd{event.N, r.Now}); event.N == 0 {
			delete(r.Crowds, event.Node)
		}
	}, nil
}
