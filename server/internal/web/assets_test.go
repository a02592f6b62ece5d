package web

import (
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestEveryAssetHasItsTypeWhateverTheSystemSays(t *testing.T) {
	want := map[string]string{".css": "text/css", ".js": "text/javascript", ".json": "application/json", ".png": "image/png", ".svg": "image/svg+xml"}
	for extension := range want {
		Check(t, mime.AddExtensionType(extension, "text/plain"))
	}
	all := Must(loadAssets())
	for file := range all.files {
		request, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil), httptest.NewRecorder()
		request.SetPathValue("file", file)
		all.serve(answer, request)
		if got, _, err := mime.ParseMediaType(answer.Header().Get("Content-Type")); err != nil || got != want[path.Ext(file)] {
			t.Errorf("%s is served as %q", file, got)
		}
	}
}
