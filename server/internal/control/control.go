// Package control lets a command reach the server that has a data folder open. It is HTTP over a
// Unix socket, which Windows has too, in a folder that only the data folder's owner can enter.
package control

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/acesup/acesup/server/internal/disk"
)

const (
	folderName, socketName = "acesup.control", "socket"
	// longestPath is what macOS allows a socket. Linux and Windows allow 107.
	longestPath = 103
)

// ErrNoServer means that no server is listening in the folder.
var ErrNoServer = errors.New("no server is using the data folder")

// Listen must be called only by the process that has the folder locked, since it removes any socket left there.
func Listen(ctx context.Context, data string) (listener net.Listener, err error) {
	folder := filepath.Join(data, folderName)
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	if err := disk.MakeFolder(folder); err != nil {
		return nil, err
	}
	err = withSocketPath(folder, func(path string) error {
		listener, err = new(net.ListenConfig).Listen(ctx, "unix", path)
		return err
	})
	if err != nil {
		return nil, err
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false)
	listener = tidyListener{listener, folder}
	if err := disk.InheritOwner(filepath.Join(folder, socketName)); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

type tidyListener struct {
	net.Listener
	folder string
}

func (l tidyListener) Close() error { return errors.Join(l.Listener.Close(), os.RemoveAll(l.folder)) }

// withSocketPath reaches a folder whose path is too long for a socket through a link that lasts only as long as use.
func withSocketPath(folder string, use func(path string) error) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	if path := filepath.Join(folder, socketName); len(path) <= longestPath {
		return use(path)
	}
	short, err := os.MkdirTemp("", "acesup")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(short) }()
	link := filepath.Join(short, "d")
	if err := os.Symlink(folder, link); err != nil {
		return fmt.Errorf("the path of %s is too long for a socket: %w", folder, err)
	}
	return use(filepath.Join(link, socketName))
}

// Answer is what a server sends back. Close it when done.
type Answer struct{ body io.ReadCloser }

// WriteTo fails if the server does not get to the end.
func (a Answer) WriteTo(w io.Writer) (int64, error) {
	written, err := io.Copy(w, a.body)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the running server stopped in the middle of its answer: its log may say why")
	}
	return written, err
}

// Close ends the connection.
func (a Answer) Close() { _ = a.body.Close() }

// Call sends a request as JSON to the folder's server. If the server refuses, the error is what it said.
func Call(ctx context.Context, data, route string, request any) (Answer, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return Answer{}, err
	}
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://acesup"+route, bytes.NewReader(body))
	if err != nil {
		return Answer{}, err
	}
	transport := &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx, data) },
	}
	response, err := transport.RoundTrip(call) //nolint:bodyclose // The Answer closes it.
	if err != nil {
		return Answer{}, fmt.Errorf("the running server did not answer: %w", err)
	}
	answer := Answer{response.Body}
	if response.StatusCode == http.StatusOK {
		return answer, nil
	}
	defer answer.Close()
	reason, err := io.ReadAll(response.Body)
	return Answer{}, errors.Join(errors.New(strings.TrimSpace(string(reason))), err)
}

func dial(ctx context.Context, data string) (conn net.Conn, err error) {
	err = withSocketPath(filepath.Join(data, folderName), func(path string) error {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoServer, err)
	}
	return conn, nil
}
