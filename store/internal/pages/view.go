// Package pages reads a bbolt file without locking or mapping it.
//
// bbolt's own read-only mode cannot serve a run: it shuts the writer out for
// as long as a reader lives, and it trusts every byte, so that a damaged file
// can fault, loop or overflow the stack. Here every offset is checked, and a
// reader learns afterwards whether a writer overtook it.
package pages

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
)

// Size is the size of a page, on every platform.
const Size = 4096

// The layout of bbolt's file format 2.
const (
	magic, version = 0xED0CDAED, 2

	headerSize  = 16 // of a page: id, flags, count, overflow
	elementSize = 16
	bucketSize  = 16 // root page, sequence
	metaSize    = 64

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
)

const mostCached = 256

var order = binary.LittleEndian // bbolt uses the processor's, and all supported ones agree

// ErrForeign says that a file is not a bbolt database with pages of [Size].
var ErrForeign = errors.New("foreign file")

// Damage says what is wrong with a file.
type Damage string

func (d Damage) Error() string { return string(d) }

func badPage(id uint64) error { return Damage(fmt.Sprintf("page %d is unreadable", id)) }

// View is a file as of its latest commit.
type View struct {
	file  *os.File
	metas [2][]byte
	meta
	cache map[int64][]byte
}

type meta struct{ root, freelist, pages, transaction uint64 }

// NewView finds the latest commit in file.
func NewView(file *os.File) (*View, error) {
	metas, err := readMetas(file)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		return nil, Damage("it is empty")
	}
	latest, err := latestMeta(metas)
	if err != nil {
		return nil, err
	}
	return &View{file: file, metas: metas, meta: latest, cache: map[int64][]byte{}}, nil
}

// Current reports whether nothing was committed since the view was made. If
// so, all that was read from it holds: a transaction writes only to pages that
// the commit before it does not use.
func (v *View) Current() bool {
	now, err := readMetas(v.file)
	return err == nil && bytes.Equal(now[0], v.metas[0]) && bytes.Equal(now[1], v.metas[1])
}

// Certain reports whether the view is known to be of the latest commit. A
// damaged meta page may have named a later one.
func (v *View) Certain() bool { return isSoundMeta(v.metas[0]) && isSoundMeta(v.metas[1]) }

// Extent returns how many bytes the pages take, the free ones included.
func (v *View) Extent() int { return int(v.pages) * Size }

// readMetas returns zeros for what lies past the end of the file.
func readMetas(file *os.File) (metas [2][]byte, err error) {
	for i := range metas {
		metas[i] = make([]byte, metaSize)
		if _, err := file.ReadAt(metas[i], int64(i*Size+headerSize)); err != nil && !errors.Is(err, io.EOF) {
			return metas, err
		}
	}
	return metas, nil
}

// latestMeta passes over a damaged meta page, as bbolt does:
// that is what a power cut in the middle of a commit leaves.
func latestMeta(metas [2][]byte) (latest meta, err error) {
	if !isMeta(metas[0]) && !isMeta(metas[1]) {
		return meta{}, ErrForeign
	}
	for _, raw := range metas {
		m := meta{order.Uint64(raw[16:]), order.Uint64(raw[32:]), order.Uint64(raw[40:]), order.Uint64(raw[48:])}
		if isSoundMeta(raw) && m.transaction >= latest.transaction {
			latest = m
		}
	}
	if latest.pages == 0 {
		return meta{}, badPage(0)
	}
	return latest, nil
}

func isMeta(raw []byte) bool {
	return order.Uint32(raw) == magic && order.Uint32(raw[4:]) == version && order.Uint32(raw[8:]) == Size
}

func isSoundMeta(raw []byte) bool {
	sum := fnv.New64a()
	sum.Write(raw[:56])
	return isMeta(raw) && sum.Sum64() == order.Uint64(raw[56:])
}

// span is a stretch of the file.
type span struct{ at, size int64 }

// part returns a stretch of s, and whether it lies within s.
func (s span) part(offset, size int64) (span, bool) {
	return span{s.at + offset, size}, size >= 0 && offset+size <= s.size
}

// read returns bytes that the caller must not change.
func (v *View) read(s span) ([]byte, error) {
	offset := s.at % Size
	if offset+s.size > Size || s.size == 0 {
		return v.readUncached(s)
	}
	page, ok := v.cache[s.at-offset]
	if !ok {
		var err error
		if page, err = v.readUncached(span{s.at - offset, Size}); err != nil {
			return nil, err
		}
		if len(v.cache) == mostCached {
			clear(v.cache)
		}
		v.cache[s.at-offset] = page
	}
	return page[offset : offset+s.size], nil
}

// readUncached fills up a last page that is cut short with zeros, as bbolt's
// mapping does. A checksum tells if more than padding is gone.
func (v *View) readUncached(s span) ([]byte, error) {
	data := make([]byte, s.size)
	n, err := v.file.ReadAt(data, s.at)
	switch {
	case !errors.Is(err, io.EOF):
		return data, err
	case n == 0 || s.size-int64(n) >= Size:
		return nil, Damage("its end is cut off")
	}
	return data, nil
}
