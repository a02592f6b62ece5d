package players

import "strings"

// label is a name, and the part of a User-Agent header that earns it.
type label struct{ mark, name string }

// Browsers and systems also name those that they grew from, so the first match counts.
var (
	browsers = []label{
		{"Instagram", "Instagram"}, {"FBAV/", "Facebook"}, {"; wv)", "An app’s browser"},
		{"Edg", "Edge"}, {"OPR/", "Opera"}, {"SamsungBrowser/", "Samsung Internet"},
		{"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"Chrome/", "Chrome"}, {"CriOS/", "Chrome"},
		{"Safari/", "Safari"}, {"Mobile/", "An app’s browser"}, {"Mozilla/", "A browser"},
	}
	systems = []label{
		{"iPhone", " on iPhone"}, {"iPad", " on iPad"}, {"Android", " on Android"}, {"CrOS", " on ChromeOS"},
		{"Windows", " on Windows"}, {"Macintosh", " on Mac"}, {"Linux", " on Linux"},
	}
)

// DeviceName describes a User-Agent header in a few fixed words, which are all that is stored of it.
func DeviceName(userAgent string) string {
	return firstMatch(browsers, userAgent, "A program") + firstMatch(systems, userAgent, "")
}

func firstMatch(labels []label, userAgent, fallback string) string {
	for _, label := range labels {
		if strings.Contains(userAgent, label.mark) {
			return label.name
		}
	}
	return fallback
}
