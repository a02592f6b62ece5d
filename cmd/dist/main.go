// Command dist builds the release archives and their checksums. `make dist` runs it, from the repository's root.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

const program = "./cmd/acesup"

type release struct {
	Version string   `required:"" help:"What --version prints, and the archives are named by."`
	Folder  string   `required:"" help:"Where to write them."`
	Targets []string `arg:"" help:"The systems to build for, such as linux/amd64."`
}

func main() {
	var r release
	kong.Parse(&r).FatalIfErrorf(r.write(context.Background()))
}

func (r release) write(ctx context.Context) error {
	if r.Version == "" || strings.ContainsAny(r.Version, `/\ '"`) {
		return fmt.Errorf("%q cannot be part of a file's name: give a version such as v1.2.0", r.Version)
	}
	if err := os.MkdirAll(r.Folder, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, text := range r.Targets {
		system, processor, _ := strings.Cut(text, "/")
		name, archive, err := r.archive(ctx, target{system, processor})
		if err == nil {
			err = os.WriteFile(filepath.Join(r.Folder, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(r.Folder, name))
	}
	return os.WriteFile(filepath.Join(r.Folder, "SHA256SUMS"), sums, 0o644)
}

func (r release) archive(ctx context.Context, t target) (name string, archive []byte, err error) {
	binary, err := t.build(ctx, r.Version)
	if err != nil {
		return "", nil, err
	}
	licences, err := t.licences(ctx)
	if err != nil {
		return "", nil, err
	}
	files := []file{{"acesup", 0o755, binary}, {"THIRD-PARTY-LICENSES.txt", 0o644, licences}}
	patterns, extension, pack := []string{"LICENSE*", "README.md", "docs/*", "nginx.conf"}, ".tar.gz", packTar
	switch t.system {
	case "linux":
		patterns = append(patterns, "acesup.service")
	case "windows":
		files[0].name, extension, pack = "acesup.exe", ".zip", packZip
	}
	copied, err := readFiles(patterns...)
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"acesup", r.Version, t.system, t.processor}, "-")
	var packed bytes.Buffer
	err = pack(&packed, folder, append(files, copied...))
	return folder + extension, packed.Bytes(), err
}

// target holds values of GOOS and GOARCH.
type target struct{ system, processor string }

// goTool runs go without cgo, so that a binary needs no library of the system that built it.
func (t target) goTool(ctx context.Context, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor), os.Stderr
	return command.Output()
}

func (t target) build(ctx context.Context, version string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "acesup-dist")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary := filepath.Join(folder, "acesup")
	if _, err := t.goTool(ctx, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", binary, program); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}
