package lamps

import (
	"maps"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// Lights keeps the light near the eye. It is used from one goroutine, and lights pages on others.
type Lights struct {
	shared
	atlas Atlas

	// The cut, and those a brick to either side, whose stacks have the lamps.
	views    [3]cache.View
	versions [3]uint64
	stacks   map[cache.Key]*stackGroups
	survey   survey
	surveys  uint64

	pages map[pageKey]*litPage
	shown map[pageKey]*Page
	// missing are the wanted pages that are not lit yet or are out of date, nearest first.
	missing []*wantedPage
	// edited holds the cells that have changed since the last Update, if hasEdits is set.
	edited   hyper.Region
	hasEdits bool

	workers []*worker // made when they are first needed
	batch   *batch    // in hand, or nil
	// following is done unless another goroutine has all of the above, for Follow.
	following sync.WaitGroup
}

// stackGroups is the lamps of one stack.
type stackGroups struct {
	stackID uint64
	groups  []group
	used    uint64 // the last survey that found it
}

// litPage is a page that has been worked out.
type litPage struct {
	page *Page  // nil if it is dark
	sum  uint64 // of the ids of the groups that it was lit by
	used uint64 // the last survey that wanted it
}

const (
	// So many stacks and pages are kept although the cut does not need them.
	spareStacks = 128
	sparePages  = 512
	// batchSize is how many pages are lit between two frames at most, and at least asked for when a picture waits.
	batchSize = 96
	// movingSlack is the slack of a survey that does not wait.
	movingSlack = 1
)

// New returns the lights of a world. So many workers light pages when Update waits, and one when it does not.
func New(world hyper.Source, workers int) *Lights {
	l := &Lights{
		stacks:  map[cache.Key]*stackGroups{},
		pages:   map[pageKey]*litPage{},
		shown:   map[pageKey]*Page{},
		workers: make([]*worker, min(max(workers, 1), maxWorkers)),
	}
	for i := range l.views {
		l.views[i].Whole = true
	}
	l.world = world
	l.tiles.budget = tileBudget
	l.floods.budget = floodBudget
	return l
}

// Close waits for the page in hand, which takes milliseconds.
func (l *Lights) Close() {
	l.following.Wait()
	l.stop()
}

// Follow starts an Update that does not wait. A small move keeps the pages that there are. After a larger one it runs on another
// goroutine, beside the rest of the frame's work.
func (l *Lights) Follow(s *cache.Stream, pose slice.Pose) {
	l.following.Wait()
	if l.survey.covers(l.views[0].Pose, pose) {
		pose = l.views[0].Pose
	}
	if pose == l.views[0].Pose || len(l.workers) == 1 {
		l.update(s, pose, false)
		return
	}
	l.following.Go(crash.Guarded(func() { l.update(s, pose, false) }))
}

// Atlas returns the light as of the last Follow or Update.
func (l *Lights) Atlas() *Atlas {
	l.following.Wait()
	return &l.atlas
}

// Update returns the light of the lamps that the stream has found near the eye. Unless it is to wait, some may come
// in a later call, but none that an edit has changed.
func (l *Lights) Update(s *cache.Stream, pose slice.Pose, wait bool) *Atlas {
	l.following.Wait()
	l.update(s, pose, wait)
	return &l.atlas
}

func (l *Lights) update(s *cache.Stream, pose slice.Pose, wait bool) {
	// A picture that waits has no use for pages beside its own cut, and they might crowd others out.
	slack := int64(movingSlack)
	if wait {
		slack = 0
	}
	moved := slack != l.survey.slack
	l.survey.slack = slack
	for i := range l.views {
		l.views[i].Update(s, pose.Travel(cache.Flanks[i]), cache.NearRadius)
		moved = moved || l.views[i].Version != l.versions[i]
		l.versions[i] = l.views[i].Version
	}
	if moved {
		l.findPages(pose.Eye.Cell())
	}
	arrived := l.batch != nil && (wait || l.batch.working.Load() == 0)
	if arrived {
		l.stop()
	}
	if !moved && !arrived && (!wait || len(l.missing) == 0) {
		return
	}

	l.choose()
	for urgent := l.urgent(wait); len(urgent) > 0; urgent = l.urgent(wait) {
		l.start(urgent, len(l.workers))
		l.collect()
		l.choose()
	}
	l.hasEdits = false
	if l.batch == nil && len(l.missing) > 0 {
		l.start(l.missing[:min(len(l.missing), batchSize)], 1)
	}
	l.atlas.place(l.shown, l.survey.centre)
}

// urgent returns the missing pages that Update must wait for.
func (l *Lights) urgent(wait bool) (pages []*wantedPage) {
	if wait {
		return l.missing
	}
	if !l.hasEdits {
		return nil
	}
	for _, p := range l.missing {
		if l.isNearEdit(p.key) {
			pages = append(pages, p)
		}
	}
	return pages
}

// findPages surveys the lamps in range.
func (l *Lights) findPages(eye hyper.Cell) {
	l.surveys++
	view := &l.views[0]
	l.survey.begin(&view.Cut, eye)
	eyeOnCut := view.EyeCell()
	normal := view.Cut.Frame().N
	inUse := 0
	for i := range l.views {
		for at, stack := range l.views[i].Stacks {
			if !l.views[i].Outlines[at].HasLamps {
				continue
			}
			s := l.groupsOf(stack)
			if s.used == l.surveys {
				continue
			}
			s.used = l.surveys
			inUse++
			for _, g := range s.groups {
				if l.survey.isInRange(g.LampGroup, eyeOnCut, normal) {
					l.survey.add(g)
				}
			}
		}
	}
	l.survey.end()
	if len(l.stacks) > inUse+spareStacks {
		for key, s := range l.stacks {
			if s.used != l.surveys {
				l.forgetStack(key)
			}
		}
	}
}

// forgetStack drops a stack's groups, and their floods, which nothing could ask for again.
func (l *Lights) forgetStack(key cache.Key) {
	if s := l.stacks[key]; s != nil {
		for _, g := range s.groups {
			l.floods.forget(g.id)
		}
		delete(l.stacks, key)
	}
}

func (l *Lights) groupsOf(stack *cache.Stack) *stackGroups {
	s := l.stacks[stack.Key]
	if s == nil || s.stackID != stack.ID {
		l.forgetStack(stack.Key)
		s = &stackGroups{stackID: stack.ID}
		for i := range stack.Lamps {
			s.groups = append(s.groups, newGroup(&stack.Lamps[i]))
		}
		l.stacks[stack.Key] = s
	}
	return s
}

// choose finds the nearest lit pages that fit in the atlas, and those that must be worked out to be sure of them.
// A page that lamps have since come in or gone out of range of is shown until its successor is there.
func (l *Lights) choose() {
	clear(l.shown)
	l.missing = l.missing[:0]
	lit := 0 // for certain
	inUse := 0
	for i := 0; i < len(l.survey.wanted) && lit < Slots; i++ {
		wanted := l.survey.wanted[i]
		known := l.pages[wanted.key]
		upToDate := known != nil && known.sum == wanted.sum
		if !upToDate && len(l.missing) < max(Slots-lit, batchSize) {
			l.missing = append(l.missing, wanted)
		}
		if known == nil {
			continue
		}
		known.used = l.surveys
		inUse++
		if known.page != nil && len(l.shown) < Slots {
			l.shown[wanted.key] = known.page
		}
		if known.page != nil && upToDate {
			lit++
		}
	}
	if len(l.pages) > inUse+sparePages {
		maps.DeleteFunc(l.pages, func(_ pageKey, p *litPage) bool { return p.used != l.surveys })
	}
}

// start lights some pages on other goroutines.
func (l *Lights) start(pages []*wantedPage, workers int) {
	jobs := make([]job, len(pages))
	for i, p := range pages {
		jobs[i] = job{key: p.key, groups: slices.Clone(p.groups), sum: p.sum}
	}
	crew := l.workers[:min(workers, len(jobs))]
	for i := range crew {
		if crew[i] == nil {
			crew[i] = &worker{shared: &l.shared}
		}
	}
	l.batch = startBatch(jobs, crew)
}

// collect waits for the batch in hand, and keeps its pages.
func (l *Lights) collect() {
	l.batch.ended.Wait()
	for _, j := range l.batch.jobs {
		if j.done {
			l.pages[j.key] = &litPage{page: j.page, sum: j.sum}
		}
	}
	l.batch = nil
}

// stop cuts the batch in hand short, if there is one.
func (l *Lights) stop() {
	if l.batch != nil {
		l.batch.cancel()
		l.collect()
	}
}
