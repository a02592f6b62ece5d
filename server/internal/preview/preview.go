// Package preview draws the pictures that chat apps show beside a link: four aces on the felt, and a few
// large words. It is given nothing but the words, so no picture can show a card of a real deal.
package preview

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"sync"

	"golang.org/x/time/rate"
)

const (
	width, height = 1200, 630

	// A picture takes some tens of milliseconds, so this is a small share of one processor.
	drawingsPerSecond, drawingsAtOnce = 2, 20
	picturesKept                      = 32
)

// Words are a picture's three lines, from the top. A line that is too long is drawn smaller.
type Words struct{ Lead, Headline, Footer string }

// Painter bounds the processor time and the memory that pictures take. It is safe for concurrent use.
type Painter struct {
	mu     sync.Mutex
	budget *rate.Limiter
	// kept goes by the words, so a rename or a deletion can never be served an old picture.
	kept map[Words][]byte
}

// NewPainter returns a painter that has drawn nothing yet.
func NewPainter() *Painter {
	return &Painter{budget: rate.NewLimiter(drawingsPerSecond, drawingsAtOnce), kept: map[Words][]byte{}}
}

// PNG returns the picture, which the caller must not change, or nil if too many have been drawn lately.
func (p *Painter) PNG(words Words) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if picture, found := p.kept[words]; found || !p.budget.Allow() {
		return picture, nil
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, paint(words)); err != nil {
		return nil, err
	}
	if len(p.kept) == picturesKept {
		clear(p.kept)
	}
	p.kept[words] = file.Bytes()
	return file.Bytes(), nil
}

func paint(words Words) image.Image {
	picture := *backdrop()
	picture.Pix = slices.Clone(picture.Pix)
	writeCentred(&picture, words.Lead, 50, 368, gold)
	writeCentred(&picture, words.Headline, 100, 480, onFelt)
	writeCentred(&picture, words.Footer, 32, 566, mutedOnFelt)
	return &picture
}
