package socket

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/fault"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echoServer hands over the outbox of its one socket, which sends back whatever it reads.
func echoServer(t *testing.T, start func(*httptest.Server)) (*httptest.Server, <-chan *outbox) {
	accepted := make(chan *outbox, 1)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := &outbox{mayReorder: true}
		conn := Must(upgrade(w, r, &out.wire))
		defer out.drop()
		if plain, ok := out.wire.Conn.(*net.TCPConn); ok {
			// A small buffer makes writes stop part of the way through a frame.
			_ = plain.SetWriteBuffer(32 << 10)
		}
		accepted <- out
		for {
			_, text, err := conn.Read(context.Background())
			if err != nil {
				return
			}
			out.Queue(broadcast.NewMessage("", string(text)))
			out.Flush()
		}
	}))
	start(server)
	t.Cleanup(server.Close)
	return server, accepted
}

func onEachTransport(t *testing.T, test func(t *testing.T, out *outbox, client *websocket.Conn)) {
	for name, start := range map[string]func(*httptest.Server){"plain": (*httptest.Server).Start, "TLS": (*httptest.Server).StartTLS} {
		t.Run(name, func(t *testing.T) {
			server, accepted := echoServer(t, start)
			//nolint:bodyclose // Dial closes the body itself.
			client, _, err := websocket.Dial(t.Context(), server.URL, &websocket.DialOptions{HTTPClient: server.Client()})
			Check(t, err)
			defer func() { _ = client.CloseNow() }()
			client.SetReadLimit(-1)
			test(t, <-accepted, client)
		})
	}
}

func next(t *testing.T, client *websocket.Conn) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	_, data, err := client.Read(ctx)
	return string(data), err
}

func TestMessagesOfEverySizeArriveWholeAmongControlFrames(t *testing.T) {
	onEachTransport(t, func(t *testing.T, out *outbox, client *websocket.Conn) {
		var sent []string
		pongs := make(chan error, 8)
		for i, size := range []int{2, 125, 126, 65535, 65536, 400_000, 400_000, 3} {
			text := strings.Repeat(strconv.Itoa(i), size-len(`""`))
			sent = append(sent, strconv.Quote(text))
			out.Queue(broadcast.NewMessage("", text))
			out.ping()
			go func() { pongs <- client.Ping(t.Context()) }()
		}
		for _, want := range sent {
			Equal(t, Must(next(t, client)) == want, true)
		}
		client.CloseRead(t.Context())
		for range sent {
			Check(t, <-pongs)
		}
	})
}

func TestOnlyTheLatestOfATopicIsSentAndTheFarewellComesLast(t *testing.T) {
	onEachTransport(t, func(t *testing.T, out *outbox, client *websocket.Conn) {
		for i, topic := range []string{"count", "", "count", "", "board"} {
			out.Queue(broadcast.NewMessage(topic, i))
		}
		out.Expel(fault.New(fault.Removed, "go"))
		out.Queue(broadcast.NewMessage("", "too late"))
		for _, want := range []string{"1", "2", "3", "4", `{"type":"error","code":"removed","message":"go"}`} {
			Equal(t, Must(next(t, client)), want)
		}
		_, err := next(t, client)
		Equal(t, websocket.CloseStatus(err), 4003)
	})
}

func TestACountOvertakesASlowBoardAndTheResultsDoNot(t *testing.T) {
	onEachTransport(t, func(t *testing.T, out *outbox, client *websocket.Conn) {
		begun, finish := slowBoard(t, out, "board")
		<-begun
		out.Queue(broadcast.NewMessage("count", "count").Urgent())
		out.Queue(broadcast.NewMessage("", "results"))
		out.Queue(broadcast.NewMessage("count of the next race", "next count").Urgent())
		out.Flush()
		Equal(t, Must(next(t, client)), `"count"`)
		finish()
		for _, want := range []string{`"board"`, `"results"`, `"next count"`} {
			Equal(t, Must(next(t, client)), want)
		}
	})
}

func TestAFrameSentWithTheUpgradeRequestIsRead(t *testing.T) {
	server, _ := echoServer(t, (*httptest.Server).Start)
	conn := Must(new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String()))
	defer func() { _ = conn.Close() }()
	// The text is longer than the socket's own buffer, and its mask is all zeros.
	text := strings.Repeat("a", 300)
	Must(fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", "\x81\xfe\x01\x2c\x00\x00\x00\x00", text))

	reader := bufio.NewReader(conn)
	Check(t, Must(http.ReadResponse(reader, nil)).Body.Close()) //nolint:bodyclose // It is closed here.
	want := "\x81\x7e\x01\x2e" + strconv.Quote(text)
	Equal(t, string(Must(io.ReadAll(io.LimitReader(reader, int64(len(want)))))), want)
}

// slowBoard queues a board whose win chance is held back until it is called for.
func slowBoard(t *testing.T, out *outbox, text string) (begun <-chan struct{}, finish func()) {
	beginning := make(chan struct{})
	held, finish := context.WithCancel(t.Context())
	out.Queue(broadcast.NewSlowMessage("board", func() any {
		close(beginning)
		<-held.Done()
		return text
	}))
	go out.Flush()
	return beginning, finish
}

func TestABoardThatIsBeingWorkedOutIsSentThoughANewerOneCame(t *testing.T) {
	for _, mayReorder := range []bool{true, false} {
		onEachTransport(t, func(t *testing.T, out *outbox, client *websocket.Conn) {
			out.mayReorder = mayReorder
			begun, finishOlder := slowBoard(t, out, "older")
			<-begun
			_, finishNewer := slowBoard(t, out, "newer")
			finishOlder()
			Equal(t, Must(next(t, client)), `"older"`)
			finishNewer()
			Equal(t, Must(next(t, client)), `"newer"`)
		})
	}
}

func TestDiscardedBoardsHoldNothingUpAndNeverCome(t *testing.T) {
	onEachTransport(t, func(t *testing.T, out *outbox, client *websocket.Conn) {
		begun, finish := slowBoard(t, out, "older")
		<-begun
		slowBoard(t, out, "newer")
		out.DiscardSlow()
		out.Queue(broadcast.NewMessage("", "own board"))
		out.Flush()
		Equal(t, Must(next(t, client)), `"own board"`)
		finish()
		begun, finish = slowBoard(t, out, "next race")
		<-begun
		finish()
		Equal(t, Must(next(t, client)), `"next race"`)
	})
}
