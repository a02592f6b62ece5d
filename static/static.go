// Package static embeds the style sheets, scripts and pictures. It exists for the server, not as an API.
package static

import "embed"

// Files holds the css, js and img folders.
//
//go:embed css js img
var Files embed.FS
