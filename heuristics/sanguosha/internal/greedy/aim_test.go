package greedy

import (
	"testing"

	"github.com/heurtune/heurtune/engine/sanguosha"
)

func TestPiecesFollowsTheEnginesKinds(t *testing.T) {
	deck := sanguosha.Rules{}.Deck()
	for first := range deck.All() {
		for second := range deck.Without(deck.Rivals(first.Kind())).Equipment().All() {
			want := first.Set().With(second.Set()).Equipment().Count()
			if got := pieces(1<<first.Kind() | 1<<second.Kind()); got != float64(want) {
				t.Fatalf("%v and %v count as %v pieces, want %d", first.Kind(), second.Kind(), got, want)
			}
		}
	}
}
