package socket

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/broadcast"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestALongMessageIsDeflatedOnlyForAClientThatAgreed(t *testing.T) {
	long := strings.Repeat("aces up ", 100)
	message := broadcast.NewMessage("", long)
	if size := len(appendMessage(nil, message, true)); size > len(long)/4 {
		t.Errorf("the deflated frame has %d bytes", size)
	}
	for _, mode := range []websocket.CompressionMode{
		websocket.CompressionDisabled, websocket.CompressionNoContextTakeover, websocket.CompressionContextTakeover,
	} {
		server, accepted := echoServer(t, (*httptest.Server).Start)
		//nolint:bodyclose // Dial closes the body itself.
		client, _, err := websocket.Dial(t.Context(), server.URL, &websocket.DialOptions{CompressionMode: mode})
		Check(t, err)
		Equal(t, (<-accepted).wire.deflates, mode != websocket.CompressionDisabled)
		for _, text := range []string{long, "short", long} {
			Check(t, client.Write(t.Context(), websocket.MessageText, []byte(text)))
			Equal(t, Must(next(t, client)), fmt.Sprintf("%q", text))
		}
		_ = client.CloseNow()
	}
}
