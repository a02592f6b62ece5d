package bulletin

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/server/internal/broadcast"
	. "github.com/acesup/acesup/server/internal/testkit"
)

type inbox struct {
	broadcast.Outlet
	queued, sent []*broadcast.Message
}

func (i *inbox) Queue(message *broadcast.Message) { i.queued = append(i.queued, message) }
func (i *inbox) Flush()                           { i.sent = i.queued }

type counter struct {
	value, draws int
	err          error
}

func (c *counter) draw(context.Context) ([]any, error) {
	c.draws++
	return []any{"steady", c.value}, c.err
}

func TestATopicIsDrawnOnceForAllAndNeverForNoOne(t *testing.T) {
	board, source := NewBoard(), &counter{}
	inboxes := make([]inbox, 300)
	var leaves []func()
	for i := range inboxes {
		leaves = append(leaves, Must(board.Follow(t.Context(), "topic", source.draw, &inboxes[i])))
	}
	Check(t, board.Refresh(t.Context()))
	source.value++
	Check(t, board.Refresh(t.Context()))
	Equal(t, source.draws, 3)
	for _, each := range inboxes {
		Equal(t, len(each.sent), 3)
		Equal(t, each.sent[2] == inboxes[0].sent[2], true)
	}

	for _, leave := range leaves {
		leave()
	}
	Check(t, board.Refresh(t.Context()))
	Equal(t, source.draws, 3)
}

func TestAFailedDrawLosesNoChangeAndKeepsNoTopic(t *testing.T) {
	board, source, reader := NewBoard(), &counter{err: errors.New("no store")}, &inbox{}
	_, err := board.Follow(t.Context(), "topic", source.draw, reader)
	Equal(t, []any{err, len(board.topics)}, []any{source.err, 0})

	source.err = nil
	Must(board.Follow(t.Context(), "topic", source.draw, reader))
	source.value, source.err = 1, errors.New("no store")
	Equal(t, errors.Is(board.Refresh(t.Context()), source.err), true)
	source.err = nil
	Check(t, board.Refresh(t.Context()))
	Equal(t, len(reader.sent), 3)
}

func TestAQuietTopicShowsThatItIsAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		board, reader := NewBoard(), &inbox{}
		Must(board.Follow(t.Context(), "topic", new(counter).draw, reader))
		time.Sleep(longestSilence + time.Second)
		Check(t, board.Refresh(t.Context()))
		Check(t, board.Refresh(t.Context()))
		Equal(t, reader.sent[2:], []*broadcast.Message{stillHere})
	})
}
