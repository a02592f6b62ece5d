package preview

import (
	"image"
	"image/color"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavuserifcondensedbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const widestLine = width - 140

var serif = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(dejavuserifcondensedbold.TTF)) })

// must is for calls that could fail only if the embedded font were damaged.
func must[T any](value T, err error) T {
	if err != nil {
		panic("preview: " + err.Error())
	}
	return value
}

// CanDraw reports whether a name would come out right. The font has Latin, Greek, Cyrillic, Armenian
// and Georgian letters. Marks and joiners would need a text shaper.
func CanDraw(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return must(serif().GlyphIndex(nil, r)) == 0 || unicode.In(r, unicode.M, unicode.C)
	})
}

func faceOf(size float64) font.Face {
	return must(opentype.NewFace(serif(), &opentype.FaceOptions{Size: size, DPI: 72}))
}

func writeCentred(picture *image.RGBA, text string, size float64, baseline int, ink color.Color) {
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: faceOf(size)}
	if length := pen.MeasureString(text).Ceil(); length > widestLine {
		pen.Face = faceOf(size * widestLine / float64(length))
	}
	pen.Dot = fixed.P((width-pen.MeasureString(text).Round())/2, baseline)
	pen.DrawString(text)
}
