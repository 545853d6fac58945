package interrupt

import (
	"errors"
	"testing"
)

func TestASignalBeforeTheCommitStopsTheWrite(t *testing.T) {
	var guard Guard
	if guard.Interrupt() {
		t.Error("nothing is committed yet")
	}
	if !errors.Is(guard.Err(), ErrInterrupted) || !errors.Is(guard.Commit(), ErrInterrupted) {
		t.Error("the write may go on")
	}
}

func TestASignalAfterTheCommitStopsNoWrite(t *testing.T) {
	var guard Guard
	if err := guard.Commit(); err != nil {
		t.Fatal(err)
	}
	if !guard.Interrupt() {
		t.Error("the signal cancels a command that has written")
	}
	if err := errors.Join(guard.Err(), guard.Commit()); err != nil {
		t.Errorf("the command's next write fails: %v", err)
	}
}

func TestACleanupRunsOnceBeforeTheExit(t *testing.T) {
	var guard Guard
	var finished, pending int
	done := guard.BeforeExit(func() { finished++ })
	guard.BeforeExit(func() { pending++ })
	done()
	guard.cleanUp()
	if finished != 1 || pending != 1 {
		t.Errorf("the cleanups ran %d and %d times", finished, pending)
	}
}
