package backup

import (
	"fmt"
	"sync"
)

// Progress says how far some long work has got. It is safe for concurrent use, and a nil one keeps no count.
type Progress struct {
	mu          sync.Mutex
	stage       string
	done, total int
}

// Begin starts a stage. The total is zero if it is not known.
func (p *Progress) Begin(stage string, total int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stage, p.done, p.total = stage, 0, total
}

func (p *Progress) add(items int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += items
}

func (p *Progress) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.total > 0:
		return fmt.Sprintf("%s: %d%%", p.stage, min(100, 100*p.done/p.total))
	case p.done > 0:
		return fmt.Sprintf("%s: %d items so far", p.stage, p.done)
	}
	return p.stage + "..."
}
