package parallel

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestATaskShowsWhatItHasUntilTheNextIsDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var job Task[int, int]
		square := func(n int) func(context.Context) (int, error) {
			return func(ctx context.Context) (int, error) {
				select {
				case <-time.After(time.Second):
					return n * n, nil
				case <-ctx.Done():
					return 0, ctx.Err()
				}
			}
		}
		if job.Seek(2, time.Second/2, square(2)) || job.known {
			t.Error("it is done too soon")
		}
		if job.Seek(3, time.Second, square(3)) || job.Value != 4 {
			t.Errorf("on the way to the next key it has %d", job.Value)
		}
		job.Cancel()
		if !job.Seek(3, Forever, square(3)) || job.Value != 9 {
			t.Errorf("after it was cancelled it has %d", job.Value)
		}
		job.Seek(4, 0, square(4))
		if job.Stop(); job.Value != 9 || job.done != nil {
			t.Errorf("after it was stopped it has %d", job.Value)
		}
	})
}
