package luascene

import (
	"strings"
	"testing"
)

func TestAnEndlessLoopIsStoppedWithNoOtherThread(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the time limit")
	}
	_, err := Run("\nwhile true do end", seed)
	if err == nil || !strings.HasPrefix(err.Error(), "line 2: the script is still running") {
		t.Errorf("it gives %v", err)
	}
}
