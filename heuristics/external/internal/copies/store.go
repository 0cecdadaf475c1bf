// Package copies keeps private copies of a user's folder, each with other
// contents in a few files, and each built once.
package copies

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
)

// mostKeptBytes limits the copies that are kept while nobody holds them.
const mostKeptBytes = 1 << 30

// Store hands out copies of one snapshot, which it takes for the first of them.
// It is safe for concurrent use. Outcome is what a build tells its later users.
type Store[Outcome any] struct {
	Folder Folder

	mutex    sync.Mutex
	keep     int
	users    int
	temp     *tempFolder
	snapshot *snapshot
	copies   map[string]*Copy[Outcome]
	idle     []*Copy[Outcome] // those that nobody holds, the longest unused first
	made     int
}

// Site is where a copy lies.
type Site struct {
	Path     string
	snapshot *snapshot
}

// Redirect turns each absolute path in text that leads into the user's folder to the copy.
func (s Site) Redirect(text string) string { return s.snapshot.paths.redirect(text, s.Path) }

// Replace gives a file in the copy other content, and so today's date.
func (s Site) Replace(name string, content []byte) error {
	file, err := filepath.EvalSymlinks(filepath.Join(s.Path, name))
	if _, inside := Within(s.Path, file); err != nil || !inside {
		return fmt.Errorf("%s is among what the copies leave out, so it cannot be edited", name)
	}
	return replace(file, s.Redirect(string(content)))
}

// Copy is a built copy. Its exported fields do not change while it is held.
type Copy[Outcome any] struct {
	Site
	Outcome Outcome

	key     string
	holders int
	// turn is taken by whoever looks at built, and is kept during the build.
	turn  chan struct{}
	built bool
	size  int64
	// inherited is the folder of a dropped copy, or "".
	inherited string
}

// Keep sees to it that so many copies stay while nobody holds them, if there is room.
func (s *Store[Outcome]) Keep(copies int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.keep = max(s.keep, copies)
}

// Join counts a user of the Store, until its Leave.
func (s *Store[Outcome]) Join() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.users++
}

// Leave follows the release of the user's copies. The last user removes everything.
func (s *Store[Outcome]) Leave() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.users--; s.users > 0 || s.temp == nil {
		return nil
	}
	temp := s.temp
	s.temp, s.snapshot, s.copies, s.idle = nil, nil, nil, nil
	return temp.remove()
}

// Hold returns the copy with this key, to be released later. If there is none, it
// makes one and calls build, while others who want it wait. After an error from
// build, the next of them tries afresh. Hold never waits for room, so a user may
// hold several copies.
func (s *Store[Outcome]) Hold(ctx context.Context, key string, build func(Site) (Outcome, error)) (*Copy[Outcome], error) {
	c, err := s.find(ctx, key)
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", s.Folder.Path, err)
	}
	select {
	case c.turn <- struct{}{}:
		if !c.built {
			err = c.make(ctx, build)
		}
		<-c.turn
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		s.Release(c)
		return nil, err
	}
	return c, nil
}

func (s *Store[Outcome]) find(ctx context.Context, key string) (*Copy[Outcome], error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.takeSnapshot(ctx); err != nil {
		return nil, err
	}
	c := s.copies[key]
	if c == nil {
		// No path is used twice, so no cache outside the copy can mistake one candidate for another.
		s.made++
		c = &Copy[Outcome]{Site: Site{filepath.Join(s.temp.path, strconv.Itoa(s.made)), s.snapshot}, key: key, turn: make(chan struct{}, 1)}
		s.copies[key], c.inherited = c, s.dropOldest()
	}
	c.holders++
	s.idle = slices.DeleteFunc(s.idle, func(other *Copy[Outcome]) bool { return other == c })
	return c, nil
}

func (s *Store[Outcome]) takeSnapshot(ctx context.Context) error {
	if s.temp != nil {
		return nil
	}
	temp, err := newTempFolder()
	if err != nil {
		return err
	}
	if s.snapshot, err = s.Folder.snapshot(ctx, filepath.Join(temp.path, snapshotName)); err != nil {
		return errors.Join(err, temp.remove())
	}
	s.temp, s.copies = temp, map[string]*Copy[Outcome]{}
	return nil
}

// dropOldest returns the folder of the longest unused copy if too much is kept, and else "".
func (s *Store[Outcome]) dropOldest() string {
	var size int64
	for _, c := range s.idle {
		size += c.size
	}
	if len(s.idle) < max(s.keep, 1) && size < mostKeptBytes {
		return ""
	}
	oldest := s.idle[0]
	s.idle = s.idle[1:]
	delete(s.copies, oldest.key)
	if oldest.inherited != "" { // Its making never began.
		return oldest.inherited
	}
	return oldest.Path
}

// Release ends a Hold. Nothing may still be running in the copy for this holder.
func (s *Store[Outcome]) Release(c *Copy[Outcome]) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if c.holders--; c.holders == 0 {
		s.idle = append(s.idle, c)
	}
}

func (c *Copy[Outcome]) make(ctx context.Context, build func(Site) (Outcome, error)) (err error) {
	if c.inherited != "" && os.Rename(c.inherited, c.Path) != nil {
		_ = remove(c.inherited) // What stays goes with the temporary folder.
	}
	c.inherited = ""
	if err := c.snapshot.copyTo(ctx, c.Path); err != nil {
		return fmt.Errorf("cannot make a candidate's copy: %w", err)
	}
	c.Outcome, err = build(c.Site)
	c.built, c.size = err == nil, diskUse(c.Path)
	return err
}
