package record

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

var testPath = [][]byte{[]byte("1234"), []byte("56789")}

// roundTrip draws every field by reflection, so it fails if a type gains one
// that its layout lacks. Printing makes empty and nil slices equal.
func roundTrip[T any](layout Layout[T], show func(T) string) func(*testing.T) {
	return rapid.MakeCheck(func(t *rapid.T) {
		want := rapid.Make[T]().Draw(t, "value")
		data := Encode(testPath, layout, want)
		if got, ok := Decode(testPath, layout, data); !ok || show(got) != show(want) {
			t.Fatalf("got %v, %v", got, ok)
		}
		if _, ok := Decode(testPath[:1], layout, data); ok {
			t.Fatal("a record was accepted at another path")
		}
		data[rapid.IntRange(0, len(data)-1).Draw(t, "place")] ^= rapid.ByteMin(1).Draw(t, "change")
		if _, ok := Decode(testPath, layout, data); ok {
			t.Fatal("a changed record was accepted")
		}
	})
}

func show[T any](value T) string { return fmt.Sprintf("%+v", value) }

func TestEveryFieldComesBack(t *testing.T) {
	t.Run("progress", roundTrip(Progress, show))
	t.Run("checkpoint", roundTrip(Checkpoint, show))
	t.Run("overview", roundTrip(Overview, show))
	t.Run("candidate", roundTrip(candidate, show))
	t.Run("note", roundTrip(note, show))
	t.Run("failure", roundTrip(failure, func(f heuristics.Failure) string { return fmt.Sprintf("%#v", f) }))
}

func TestTagIsOptional(t *testing.T) {
	t.Run("tagged", roundTrip(WithTag(Checkpoint), show))
	want := Contents{Generations: 3}
	if got, ok := Decode(testPath, WithTag(Progress), Encode(testPath, Progress, want)); !ok || got != (Tagged[Contents]{Value: want}) {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestNumberComesBackFromTheChecksum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Uint32().Draw(t, "number")
		path := [][]byte{testPath[0], binary.BigEndian.AppendUint64(nil, uint64(want)), testPath[1]}
		if got := Number(path[0], path[2], Encode(path, JSON, rapid.SliceOf(rapid.Byte()).Draw(t, "body"))); got != want {
			t.Fatalf("got %d", got)
		}
	})
}

func TestBytesAreAsDocumented(t *testing.T) {
	if got := checksum(testPath, nil); got != 0xE3069283 { // CRC-32C's check value
		t.Errorf("checksum %x", got)
	}
	got := Encode(testPath, Overview, tuner.Overview{
		Number: 1, Games: 300, Elapsed: 2, Score: math.Copysign(0, -1), Failures: 3, Recommended: []float64{math.Inf(1)},
		AnswerGames: 4, AnswerScore: 2, AnswerTrend: -2,
	})
	want, _ := hex.DecodeString("01" + "ac02" + "02" + "0000000000000080" + "03" + "01" + "000000000000f07f" +
		"04" + "0000000000000040" + "00000000000000c0")
	if !bytes.Equal(got[:len(got)-sumSize], want) {
		t.Errorf("got %x", got)
	}
}

// FuzzDecode gives the layouts bodies that pass the checksum.
func FuzzDecode(f *testing.F) {
	f.Add([]byte{1, 5, 0, 0})
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1})
	f.Fuzz(func(t *testing.T, body []byte) {
		data := binary.LittleEndian.AppendUint32(slices.Clone(body), checksum(testPath, body))
		Decode(testPath, Header, data)
		Decode(testPath, Checkpoint, data)
		Decode(testPath, Candidates, data)
		if notes, ok := Decode(testPath, Notes, data); ok && len(Encode(testPath, Notes, notes)) > len(data) {
			t.Errorf("%x gave more than it holds: %v", body, notes)
		}
	})
}
