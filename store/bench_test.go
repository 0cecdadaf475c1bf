package store

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkLongRun shows that nothing but the file grows with a run's length.
func BenchmarkLongRun(b *testing.B) {
	for _, length := range []int{1000, 10_000, 100_000} {
		w, folder := newRun(b, 0)
		w.database.bolt.NoGrowSync = true
		for number := 1; number <= length; number++ {
			must(b, w.commitOne(sample(number, 16, 20)))
		}
		must(b, w.Close())
		info, err := os.Stat(filepath.Join(folder, FileName))
		must(b, err)
		measure := func(name string, step func() error) {
			b.Run(fmt.Sprintf("%s/%d", name, length), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(b, step())
				}
				b.ReportMetric(float64(info.Size())/float64(length), "file-B/generation")
			})
		}
		measure("Read", func() error { _, err := Read(folder); return err })
		measure("Overviews", func() error { _, err := Overviews(folder, 500); return err })
		measure("Open", func() error {
			w, err := Open(folder)
			must(b, err)
			return w.Close()
		})
		w, err = Open(folder)
		must(b, err)
		measure("Commit", func() error { return w.commitOne(sample(w.contents.Generations+1, 16, 20)) })
		must(b, w.Close())
	}
}

// BenchmarkLargeCommit leaves out the wait for the disk.
func BenchmarkLargeCommit(b *testing.B) {
	w, _ := newRun(b, 0)
	w.database.bolt.NoGrowSync = true
	generation, checkpoint := sample(1, 300, 100)
	for b.Loop() {
		must(b, w.commitOne(generation, checkpoint))
		generation.Number++
	}
}
