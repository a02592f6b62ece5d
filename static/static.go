// Package static embeds the style sheets, scripts and pictures. It exists for the server, not as an API.
package static

import "embed"

// Files holds the img folder, and the bundles that `make generate` makes of the css and js folders.
//
//go:embed bundles img
var Files embed.FS
