package preview

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"
)

// These follow static/css/base.css and cards.css.
var (
	feltCentre  = color.RGBA{0x1d, 0x70, 0x54, 0xff}
	feltEdge    = color.RGBA{0x0f, 0x40, 0x30, 0xff}
	onFelt      = color.RGBA{0xf3, 0xf8, 0xf2, 0xff}
	mutedOnFelt = color.RGBA{0xc2, 0xdb, 0xcf, 0xff}
	gold        = color.RGBA{0xf2, 0xc1, 0x4e, 0xff}
	paper       = color.RGBA{0xff, 0xfd, 0xf7, 0xff}
	black       = color.RGBA{0x22, 0x25, 0x2b, 0xff}
	red         = color.RGBA{0xc8, 0x28, 0x2d, 0xff}
	ring        = color.RGBA{0xd9, 0xa6, 0x30, 0xff}
	cardEdge    = color.RGBA{0, 0, 0, 0x48}
)

// A card is drawn upright at twice its size, so that it stays smooth when it is turned.
const cardWidth, cardHeight, cardScale = 300, 420, 0.5

// backdrop is all of a picture but its words. It must not be drawn on.
var backdrop = sync.OnceValue(func() *image.RGBA {
	picture := felt()
	for i, card := range []image.Image{ace("♣", black), ace("♦", red), ace("♠", black), ace("♥", red)} {
		// The cards fan out around a point far below them.
		const pivotX, pivotY, radius = width / 2, 850, 805
		sin, cos := math.Sincos((float64(i) - 1.5) * 0.18)
		x, y := -cardWidth*cardScale/2, -float64(radius)
		placing := f64.Aff3{cardScale * cos, -cardScale * sin, pivotX + x*cos - y*sin, cardScale * sin, cardScale * cos, pivotY + x*sin + y*cos}
		xdraw.CatmullRom.Transform(picture, placing, card, card.Bounds(), draw.Over, nil)
	}
	return picture
})

func felt() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			away := min(1, math.Hypot(float64(x)/width-0.5, float64(y)/height-0.2))
			blend := func(from, to uint8) uint8 { return uint8(float64(from) + away*(float64(to)-float64(from))) }
			picture.SetRGBA(x, y, color.RGBA{blend(feltCentre.R, feltEdge.R), blend(feltCentre.G, feltEdge.G), blend(feltCentre.B, feltEdge.B), 0xff})
		}
	}
	return picture
}

func ace(suit string, ink color.Color) image.Image {
	card := image.NewRGBA(image.Rect(0, 0, cardWidth, cardHeight))
	centre := image.Pt(cardWidth/2, 250)
	disc := func(radius int, ink color.Color) {
		fillRounded(card, image.Rectangle{centre, centre}.Inset(-radius), radius, ink)
	}
	fillRounded(card, card.Bounds().Inset(3), 27, cardEdge)
	fillRounded(card, card.Bounds().Inset(6), 24, paper)
	disc(114, ring)
	disc(107, paper)
	stamp(card, "A", 96, image.Pt(58, 62), ink)
	stamp(card, suit, 84, image.Pt(244, 62), ink)
	stamp(card, suit, 190, centre, ink)
	return card
}

// fillRounded leaves its edge jagged, for the scaling to smooth.
func fillRounded(card *image.RGBA, box image.Rectangle, radius int, ink color.Color) {
	core := box.Inset(radius)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := max(0, core.Min.X-x, x-core.Max.X), max(0, core.Min.Y-y, y-core.Max.Y)
			if dx*dx+dy*dy <= radius*radius {
				card.Set(x, y, ink)
			}
		}
	}
}

// stamp centres a character's ink on a point.
func stamp(card *image.RGBA, character string, size float64, at image.Point, ink color.Color) {
	pen := font.Drawer{Dst: card, Src: image.NewUniform(ink), Face: faceOf(size)}
	bounds, _ := pen.BoundString(character)
	pen.Dot = fixed.P(at.X, at.Y).Sub(bounds.Min.Add(bounds.Max).Div(fixed.I(2)))
	pen.DrawString(character)
}
