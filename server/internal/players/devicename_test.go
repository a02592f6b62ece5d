package players

import "testing"

func TestDevicesAreNamedInFixedWords(t *testing.T) {
	const (
		iPhone  = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
		blink   = " AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 "
		windows = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + blink + "Safari/537.36"
	)
	for userAgent, want := range map[string]string{
		iPhone + "Version/17.5 Mobile/15E148 Safari/604.1": "Safari on iPhone",
		iPhone + "CriOS/126.0 Mobile/15E148 Safari/604.1":  "Chrome on iPhone",
		iPhone + "Mobile/15E148":                           "An app’s browser on iPhone",
		windows:                                            "Chrome on Windows",
		windows + " Edg/126.0.0.0":                         "Edge on Windows",
		"Mozilla/5.0 (Linux; Android 10; K)" + blink + "Mobile Safari/537.36":     "Chrome on Android",
		"Mozilla/5.0 (Linux; Android 14; K; wv)" + blink + "Mobile Safari/537.36": "An app’s browser on Android",
		"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0":  "Firefox on Linux",
		"curl/8.5.0": "A program",
		"":           "A program",
	} {
		if got := DeviceName(userAgent); got != want {
			t.Errorf("%q is named %q, want %q", userAgent, got, want)
		}
	}
}

func TestPasskeysAreOfferedOnlyWhereBrowsersAllowThem(t *testing.T) {
	for origin, want := range map[string]bool{
		"https://example.com": true, "https://Cards.Example.com:8443": true, "http://localhost:8080": true,
		"http://example.com": false, "http://notlocalhost": false, "http://127.0.0.1:8080": false,
		"https://192.0.2.1": false, "https://[::1]:8443": false, "https://": false,
	} {
		if AllowsPasskeys(origin) != want {
			t.Errorf("AllowsPasskeys(%q) is not %v", origin, want)
		}
	}
}
