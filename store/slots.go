package store

import (
	"encoding/binary"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"

	"github.com/heurtune/heurtune/store/internal/pages"
	"github.com/heurtune/heurtune/store/internal/record"
	"github.com/heurtune/heurtune/tuner"
)

// slot is a place in the database, and the kind of record that it holds.
type slot[T any] struct {
	path   [][]byte // buckets, then the key
	layout record.Layout[T]
}

// bbolt rewrites a whole leaf to change or add one key, so a record that may
// be large has a bucket to itself.
var (
	formatSlot     = newSlot(record.Format, "heurtune", "format")
	progressSlot   = newSlot(record.WithTag(record.Progress), "heurtune", "progress")
	headerSlot     = newSlot(record.WithTag(record.Header), "header", valueKey)
	spareSlot      = newSlot(record.WithTag(record.Header), "spare", valueKey)
	checkpointSlot = newSlot(record.WithTag(record.Checkpoint), "checkpoint", valueKey)
	resultSlot     = newSlot(record.WithTag(record.JSON), resultBucket, valueKey)
)

const notesBucket, resultBucket, valueKey = "notes", "result", "value"

// dated tags a value with its transaction, so that the newest copy is known.
func dated[T any](tx *bolt.Tx, value T) record.Tagged[T] {
	return record.Tagged[T]{Value: value, Tag: tx.ID()}
}

func putProgress(tx *bolt.Tx, contents record.Contents) error {
	return errors.Join(formatSlot.put(tx, format), progressSlot.put(tx, dated(tx, contents)))
}

// putHeader stores it twice, because no other record means anything without it.
func putHeader(tx *bolt.Tx, header Header) error {
	fields := dated(tx, record.HeaderFields(header))
	return errors.Join(headerSlot.put(tx, fields), spareSlot.put(tx, fields))
}

// putCheckpoint tags it with the revision of the method whose state it holds.
func putCheckpoint(tx *bolt.Tx, checkpoint tuner.Checkpoint, methodRevision int) error {
	return checkpointSlot.put(tx, record.Tagged[tuner.Checkpoint]{Value: checkpoint, Tag: methodRevision})
}

func putGeneration(tx *bolt.Tx, number int, g tuner.Generation) error {
	return errors.Join(overviewSlot(number).put(tx, g.Overview), candidatesSlot(number).put(tx, g.Candidates))
}

// overviewSlot holds the zero Overview for a generation that [Salvage] could not save.
func overviewSlot(generation int) slot[tuner.Overview] {
	return newSlot(record.Overview, "overviews", numberKey(generation))
}

func candidatesSlot(generation int) slot[[]tuner.Candidate] {
	return newSlot(record.Candidates, "candidates", numberKey(generation), valueKey)
}

func notesSlot(batch int) slot[[]tuner.Note] {
	return newSlot(record.Notes, notesBucket, numberKey(batch), valueKey)
}

func numberKey(n int) string { return string(binary.BigEndian.AppendUint64(nil, uint64(n))) }

func newSlot[T any](layout record.Layout[T], names ...string) slot[T] {
	path := make([][]byte, len(names))
	for i, name := range names {
		path[i] = []byte(name)
	}
	return slot[T]{path, layout}
}

func (s slot[T]) put(tx *bolt.Tx, value T) error {
	last := len(s.path) - 1
	bucket, err := tx.CreateBucketIfNotExists(s.path[0])
	for i := 1; err == nil; i++ {
		bucket.FillPercent = 1 // keys only ever ascend
		if i == last {
			return bucket.Put(s.path[last], record.Encode(s.path, s.layout, value))
		}
		bucket, err = bucket.CreateBucketIfNotExists(s.path[i])
	}
	return err
}

func (s slot[T]) get(view *pages.View) (value T, err error) {
	data, err := view.Get(s.path...)
	if err != nil {
		return value, err
	}
	value, ok := record.Decode(s.path, s.layout, data)
	if !ok {
		return value, badRecord(s.path)
	}
	return value, nil
}

func verifyRecord(path [][]byte, data []byte) error {
	if !record.Sound(path, data) {
		return badRecord(path)
	}
	return nil
}

func badRecord(path [][]byte) error {
	return pages.Damage(fmt.Sprintf("a record in %q is missing or fails its checksum", path[0]))
}

func dropBucket(tx *bolt.Tx, name string) error {
	if tx.Bucket([]byte(name)) == nil {
		return nil
	}
	return tx.DeleteBucket([]byte(name))
}
