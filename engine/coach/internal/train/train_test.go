package main

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
)

func TestTheSeedFixesTheWeights(t *testing.T) {
	short := courses[engine.Hard]
	short.rows = 2000
	weights := func(seed uint64) []byte { return train(engine.Hard, short, nil, seed, io.Discard) }
	first := weights(1)
	if _, err := network.Decode(first); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(first, weights(1)) {
		t.Error("one seed gave two sets of weights")
	}
	if bytes.Equal(first, weights(2)) {
		t.Error("two seeds gave one set of weights")
	}
}

func TestAMissingFolderFailsBeforeTraining(t *testing.T) {
	if err := rebuild(filepath.Join(t.TempDir(), "missing"), []engine.Level{engine.Hard}, 1); err == nil {
		t.Error("no error")
	}
}

func TestALevelThatResumesNamesTheOneItNeeds(t *testing.T) {
	err := rebuild(t.TempDir(), []engine.Level{engine.Easiest}, 1)
	if err == nil || !strings.Contains(err.Error(), "easiest starts from easy") {
		t.Errorf("got %v", err)
	}
}
