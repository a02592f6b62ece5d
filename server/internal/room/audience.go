package room

import "time"

// Crowds holds the spectators of each node.
type Crowds map[string]Crowd

// Crowd is one node's spectators, and when it last counted them.
type Crowd struct {
	Size      int       `json:"size"`
	CountedAt time.Time `json:"counted_at"`
}

// Total is the number of spectators on all nodes.
func (c Crowds) Total() (total int) {
	for _, crowd := range c {
		total += crowd.Size
	}
	return total
}

func (r *Room) watch(event Event) (effect, error) {
	switch event.N {
	case r.Crowds[event.Node].Size:
		return nil, ErrNoChange
	case 0:
		return func() { delete(r.Crowds, event.Node) }, nil
	}
	return func() {
		if r.Crowds == nil {
			r.Crowds = Crowds{}
		}
		r.Crowds[event.Node] = Crowd{event.N, r.Now}
	}, nil
}
