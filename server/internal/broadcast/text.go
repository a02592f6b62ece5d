package broadcast

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/flate"
)

// shortestDeflated keeps boards and single counts plain, since deflating them would save little.
const shortestDeflated = 512

var deflaters = sync.Pool{New: func() any {
	// Only a wrong level is refused.
	deflater, _ := flate.NewWriter(nil, 7)
	return deflater
}}

// Text is JSON that many sockets get, and that is deflated at most once for them all. It is safe for concurrent use.
type Text struct {
	plain     []byte
	deflating sync.Once
	deflated  []byte
}

// Plain returns the JSON, which must not be changed.
func (t *Text) Plain() []byte { return t.plain }

// Deflated returns DEFLATE blocks that refer to nothing before them and end in a sync flush, or
// nil if the text is too short to gain. They must not be changed.
func (t *Text) Deflated() []byte {
	if len(t.plain) < shortestDeflated {
		return nil
	}
	t.deflating.Do(func() {
		deflater, _ := deflaters.Get().(*flate.Writer)
		defer deflaters.Put(deflater)
		var blocks bytes.Buffer
		deflater.Reset(&blocks)
		// A buffer takes every write.
		_, _ = deflater.Write(t.plain)
		_ = deflater.Flush()
		t.deflated = blocks.Bytes()
	})
	return t.deflated
}
